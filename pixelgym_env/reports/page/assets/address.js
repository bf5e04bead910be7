// The address after "#" is the page's whole state, so that links and Back work.

/** Browsers refuse more than about ten changes of the address a second, which a held key makes. */
const PAUSE_MS = 120;
let render, current, pause;

const parse = (hash) => Object.fromEntries(new URLSearchParams(hash.slice(1)));
export const address = () => current;

export function href(state) {
  const given = Object.entries(state).filter(([, value]) => value != null && value !== "");
  return `#${String(new URLSearchParams(given)).replaceAll("%2F", "/")}`;
}

/** The list that a state belongs to: its filters and order, without its episode or page. */
export const listOf = ({ episode, task, turn, left, right, right_turn, page, ...rest }) => ({ ...rest, view: "list" });

function replaceAddress() {
  const isStale = href(current) !== href(parse(location.hash));
  if (isStale) history.replaceState(null, "", href(current));
  pause = isStale ? setTimeout(replaceAddress, PAUSE_MS) : null;
}

/** With `replace`, Back skips the present state, as it should each turn and each typed letter. */
export function go(state, { replace = false } = {}) {
  if (href(state) === href(current)) return;
  if (!replace) settle();
  current = parse(href(state));
  if (!replace) history.pushState(null, "", href(current));
  else if (!pause) replaceAddress();
  render(current);
}

function settle() {
  clearTimeout(pause);
  if (pause) history.replaceState(null, "", href(current));
  pause = null;
}

export function follow(show) {
  const arrive = () => {
    clearTimeout(pause);
    pause = null;
    show((current = parse(location.hash)));
  };
  render = show;
  addEventListener("click", ({ target }) => target.closest("a") && settle(), { capture: true });
  addEventListener("hashchange", arrive);
  arrive();
}
