// Chromium draws the popups of selects and date fields outside the page, where neither screenshots
// nor clicks reach them. These stand in for them. A closed control is left exactly as it is.
(() => {
  const STYLE = `
    div { box-sizing: border-box }
    .box { position: fixed; inset: auto; margin: 0; padding: 0; overflow: auto; display: grid;
      align-content: start; border: 1px solid #767676; background: #fff; color: #111;
      font: 13px/20px sans-serif; cursor: default; user-select: none; overscroll-behavior: contain }
    .box div { padding: 0 6px; min-height: 20px; white-space: pre }
    .grid div { padding: 3px 6px; text-align: center }
    .box .off { color: #888 }
    .box .on { background: #1f5fbf; color: #fff }`;
  const ICON_WIDTH = 24;
  const pad = (number, length = 2) => `${number}`.padStart(length, "0");
  const range = (count) => [...Array(count).keys()];
  const utc = (year, month, day) => new Date(new Date(0).setUTCFullYear(year, month, day));
  const named = (date, parts) => date.toLocaleString("en-US", { ...parts, timeZone: "UTC" });

  // The open picker. Each of its cells has a text, and a `pick` function if it can be chosen.
  let picker = null;
  let isPressTaken = false;

  function close() {
    picker?.host.remove();
    picker = null;
  }

  function choosing(control, change) {
    return () => {
      const before = [control.value, control.selectedIndex].join();
      close();
      change();
      if (before === [control.value, control.selectedIndex].join()) return;
      control.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
      control.dispatchEvent(new Event("change", { bubbles: true }));
    };
  }

  function valueCell(input, text, value) {
    // Frameworks watch the element's own setter, and ignore an event that follows its use.
    const { set } = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");
    const trial = Object.assign(input.cloneNode(), { value });
    const isOut = trial.validity.rangeUnderflow || trial.validity.rangeOverflow;
    const pick = isOut ? null : choosing(input, () => set.call(input, value));
    return { text, pick, isChosen: trial.value === input.value };
  }

  function options(select) {
    const listed = [...select.querySelectorAll("option, optgroup")];
    return listed.filter((each) => getComputedStyle(each).display !== "none").map((each) => ({
      text: (each.matches("optgroup > *") ? "   " : "") + each.label,
      isChosen: each.selected,
      pick: each.matches("option:enabled") && choosing(select, () => (select.selectedIndex = each.index)),
    }));
  }

  function dayValue(input, day) {
    const date = day.toISOString().slice(0, 10);
    if (input.type === "datetime-local") return `${date}T${input.value.split("T")[1] ?? "00:00"}`;
    return Object.assign(document.createElement("input"), { type: input.type, valueAsDate: day }).value;
  }

  function calendar(input, year, month) {
    const first = utc(year, month, 1);
    const turn = (text, months) => ({
      text,
      pick: () => show(input, ...calendar(input, year, month + months)),
    });
    if (input.type === "month") {
      const months = range(12).map((each) => utc(first.getUTCFullYear(), each, 1));
      const cells = months.map((each) => valueCell(input, named(each, { month: "short" }), dayValue(input, each)));
      return [[turn("«", -12), { text: named(first, { year: "numeric" }) }, turn("»", 12), ...cells], 3];
    }
    const title = { text: named(first, { month: "short", year: "numeric" }), span: 3 };
    const days = range(utc(year, month + 1, 0).getUTCDate());
    const cells = [
      turn("«", -12), turn("‹", -1), title, turn("›", 1), turn("»", 12),
      ...["Su", "Mo", "Tu", "We", "Th", "Fr", "Sa"].map((text) => ({ text })),
      ...range(first.getUTCDay()).map(() => ({ text: "" })),
      ...days.map((each) => valueCell(input, each + 1, dayValue(input, utc(year, month, each + 1)))),
    ];
    return [cells, 7];
  }

  function open(control) {
    control.focus();
    if (control.localName === "select") return show(control, options(control), 1);
    if (control.type === "time") {
      const times = range(96).map((each) => `${pad(each >> 2)}:${pad((each % 4) * 15)}`);
      return show(control, times.map((each) => valueCell(control, each, each)), 1);
    }
    if (control.type === "color") {
      const colours = range(64).map((n) => `#${[n >> 4, (n >> 2) % 4, n % 4].map((c) => pad((c * 85).toString(16))).join("")}`);
      return show(control, colours.map((colour) => ({ ...valueCell(control, "  ", colour), colour })), 8);
    }
    const day = control.valueAsDate ?? new Date(control.value ? `${control.value}Z` : Date.now());
    show(control, ...calendar(control, day.getUTCFullYear(), day.getUTCMonth()));
  }

  function show(control, cells, columns) {
    close();
    const host = document.createElement("pixelgym-picker");
    const root = host.attachShadow({ mode: "closed" });
    root.adoptedStyleSheets = [new CSSStyleSheet()];
    root.adoptedStyleSheets[0].replaceSync(STYLE);
    const box = root.appendChild(document.createElement("div"));
    Object.assign(box, { className: columns > 1 ? "box grid" : "box", popover: "manual" });
    box.style.gridTemplateColumns = `repeat(${columns}, 1fr)`;
    for (const cell of cells) {
      cell.element = box.appendChild(document.createElement("div"));
      Object.assign(cell.element, { textContent: cell.text, className: cell.pick ? "" : "off" });
      Object.assign(cell.element.style, { gridColumn: `span ${cell.span ?? 1}`, background: cell.colour ?? "" });
    }
    // Everything outside a modal dialog is inert, and would not scroll.
    (control.closest("dialog") ?? document.documentElement).append(host);
    box.showPopover();
    const at = control.getBoundingClientRect();
    const below = innerHeight - at.bottom;
    const goesUp = box.offsetHeight > below && at.top > below;
    box.style.maxHeight = `${Math.min(goesUp ? at.top : below, 402)}px`;
    if (columns === 1) box.style.minWidth = `${at.width}px`;
    box.style.top = `${goesUp ? at.top - box.offsetHeight : at.bottom}px`;
    box.style.left = `${Math.max(0, Math.min(at.left, innerWidth - box.offsetWidth))}px`;
    picker = { control, host, box, cells, columns, typed: "" };
    highlight(cells.find((each) => each.isChosen));
  }

  function highlight(cell) {
    if (!cell) return;
    picker.current?.element.classList.remove("on");
    (picker.current = cell).element.classList.add("on");
    cell.element.scrollIntoView({ block: "nearest" });
  }

  function takeKey(key) {
    const { columns, current, control } = picker;
    const able = picker.cells.filter((each) => each.pick && "isChosen" in each);
    const moves = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns,
      PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity };
    const isTyping = key.length === 1 && (key !== " " || picker.typed);
    picker.typed = isTyping ? picker.typed + key.toLowerCase() : "";
    if (isTyping) {
      const starting = (text) => able.filter((each) => `${each.text}`.trim().toLowerCase().startsWith(text));
      if (!starting(picker.typed).length) picker.typed = key.toLowerCase();
      const found = starting(picker.typed);
      highlight(picker.typed.length > 1 ? found[0] : found[found.indexOf(current) + 1] ?? found[0]);
    } else if (key in moves) {
      highlight(able[Math.max(0, Math.min(able.indexOf(current) + moves[key], able.length - 1))]);
    } else if (["Enter", " ", "Tab", "Escape"].includes(key)) {
      const chooses = key !== "Escape" && (key !== "Tab" || control.localName === "select");
      ((chooses && current?.pick) || close)();
    }
  }

  function hasPopup(element) {
    if (!element.matches?.(":is(select, input):enabled:not([readonly])")) return false;
    if (element.localName === "input") return /^(date|time|month|week|color)/.test(element.type);
    return !element.multiple && element.size < 2 && getComputedStyle(element).appearance !== "base-select";
  }

  function isOnIcon(input, x) {
    const { paddingRight, borderRightWidth } = getComputedStyle(input);
    const edge = input.getBoundingClientRect().right - parseFloat(paddingRight) - parseFloat(borderRightWidth);
    return x > edge - ICON_WIDTH;
  }

  function take(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  // The page sees nothing of a press while a picker is open, as with the browser's own popups.
  function onPress(event) {
    if (!event.isTrusted) return;
    if (event.type === "pointerdown") isPressTaken = Boolean(picker);
    if (!isPressTaken) return;
    take(event);
    if (event.type === "click") isPressTaken = false;
    if (event.type !== "pointerup" || !picker) return;
    const holds = (element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return left <= event.x && event.x < right && top <= event.y && event.y < bottom;
    };
    if (!holds(picker.box)) return close();
    const { pick } = picker.cells.find((each) => holds(each.element)) ?? {};
    if (pick) pick();
  }
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    addEventListener(type, onPress, true);
  }

  // These run after the page's own listeners, which may have a picker of their own to show.
  function unlessCancelled(type, opens) {
    const listener = (event) => {
      const control = event.composedPath()[0];
      if (!event.isTrusted || !hasPopup(control) || !opens(control, event)) return;
      const stops = [event.currentTarget, ...event.composedPath()];
      const last = (seen) => {
        if (seen !== event || !(seen.cancelBubble || seen.currentTarget === window)) return;
        if (!event.defaultPrevented) open(control);
        event.preventDefault();
      };
      for (const each of stops) each.addEventListener(type, last, { once: true });
    };
    addEventListener(type, listener, true);
  }
  addEventListener("keydown", (event) => {
    isPressTaken = false;
    if (!picker) return;
    if (event.key !== "Tab") take(event);
    takeKey(event.key);
  }, true);
  unlessCancelled("mousedown", (control, event) => control.localName === "select" && !event.button);
  unlessCancelled("click", (control, event) =>
    control.type === "color" || (control.localName === "input" && isOnIcon(control, event.x)));
  unlessCancelled("keydown", (control, { key, altKey }) =>
    [" ", "F4"].includes(key) || (altKey && /^Arrow(Up|Down)$/.test(key))
    || (key === "Enter" && control.localName === "select"));
  addEventListener("blur", (event) => event.target === window && close());
  addEventListener("wheel", (event) => event.composedPath().includes(picker?.host) || close(), { capture: true, passive: true });
  for (const { prototype } of [HTMLInputElement, HTMLSelectElement]) {
    const { showPicker } = prototype;
    prototype.showPicker = function () {
      return hasPopup(this) ? open(this) : showPicker.call(this);
    };
  }
})();
