// Runs in every frame before the page's own scripts. Confinement does not depend on it.
(() => {
  const LONGEST_TIMER = 500;
  const DEEPEST_TIMER = 3;
  const { setTimeout, clearTimeout, requestAnimationFrame } = window;
  const now = performance.now.bind(performance);
  const tell = (kind, text) => window.__pixelgymTell(kind, text);
  const listen = (type, listener) => addEventListener(type, listener, true);

  // A timer that an event set is part of its effect. Clocks and polls set theirs from elsewhere.
  const timers = new Set();
  let depth = 0;
  window.setTimeout = (handler, delay, ...rest) => {
    const isPoll = window.event instanceof MessageEvent || window.event instanceof ProgressEvent;
    const own = depth ? depth + 1 : Number(Boolean(window.event) && !isPoll);
    if (typeof handler !== "function" || !own || own > DEEPEST_TIMER || delay > LONGEST_TIMER) {
      return setTimeout(handler, delay, ...rest);
    }
    const id = setTimeout(() => {
      timers.delete(id);
      depth = own;
      try {
        handler.apply(window, rest);
      } finally {
        depth = 0;
      }
    }, delay);
    timers.add(id);
    return id;
  };
  window.clearTimeout = window.clearInterval = (id) => {
    timers.delete(id);
    clearTimeout(id);
  };

  // The host hears of a request a little late, so one that an event makes first counts as a timer.
  function counted() {
    const token = {}, end = () => timers.delete(token);
    if (depth || (window.event && !(window.event instanceof MessageEvent))) timers.add(token);
    setTimeout(end, LONGEST_TIMER);
    return end;
  }
  const { fetch } = window, { send } = XMLHttpRequest.prototype;
  window.fetch = (...given) => fetch(...given).finally(counted());
  XMLHttpRequest.prototype.send = function (...given) {
    this.addEventListener("loadend", counted(), { once: true });
    return send.apply(this, given);
  };

  let changes = 0;
  const observer = new MutationObserver(() => changes++);
  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  listen("scroll", () => changes++);
  const isAnimating = () =>
    document
      .getAnimations()
      .some((each) => each.playState === "running" && each.timeline === document.timeline
        && Number.isFinite(each.effect?.getComputedTiming().endTime));
  // A tab that is not being drawn gets no animation frames.
  const nextFrame = () =>
    new Promise((done) => {
      requestAnimationFrame(() => setTimeout(done));
      setTimeout(done, 100);
    });

  async function settle(milliseconds) {
    const deadline = now() + milliseconds;
    observer.observe(document, everything);
    let before;
    do {
      before = changes;
      await nextFrame();
    } while (now() < deadline
      && (changes !== before || timers.size || document.readyState !== "complete" || isAnimating()));
    observer.disconnect();
  }

  // All episodes share the browser's clipboard, so each puts its own text there before it pastes.
  let lent = null;
  function selectedText() {
    let field = document.activeElement;
    while (field?.shadowRoot?.activeElement) field = field.shadowRoot.activeElement;
    if (field?.type === "password") return "";
    return field?.value?.slice?.(field.selectionStart ?? 0, field.selectionEnd ?? 0) || `${getSelection()}`;
  }
  for (const type of ["copy", "cut"]) {
    listen(type, (event) => {
      if (lent === null) return void (selectedText() && tell("copy", selectedText()));
      event.clipboardData.setData("text/plain", lent);
      event.preventDefault();
      event.stopImmediatePropagation();
    });
    addEventListener(type, (event) => {
      if (event.defaultPrevented) tell("copy", event.clipboardData.getData("text/plain"));
    });
  }
  if (navigator.clipboard) navigator.clipboard.writeText = (text) => tell("copy", `${text}`);
  function fillClipboard(text) {
    lent = text;
    document.execCommand("copy");
    lent = null;
  }

  // These would open something that is not a page: a menu, a print preview or another program.
  addEventListener("contextmenu", (event) => event.preventDefault());
  window.print = () => {};
  function refuse(url, event) {
    const scheme = URL.parse(url, document.baseURI)?.protocol ?? "about:";
    if (/^(https?|about|blob|data|javascript):$/.test(scheme)) return false;
    event?.preventDefault();
    tell("blocked", scheme);
    return true;
  }
  for (const type of ["click", "auxclick"]) {
    listen(type, (event) => {
      const link = event.composedPath().find((each) => each.matches?.("a[href], area[href]"));
      if (link) refuse(link.getAttribute("href"), event);
    });
  }
  window.navigation?.addEventListener("navigate", (event) => refuse(event.destination.url, event));
  const open = window.open;
  window.open = (url, ...rest) => (url && refuse(url) ? null : open.call(window, url, ...rest));

  const style = new CSSStyleSheet();
  style.replaceSync("* { caret-animation: manual }");
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, style];

  Object.defineProperty(window, "__pixelgym", { value: { settle, fillClipboard } });
})();
