// Lists the controls that a page shows and that their names identify, as {name, kind, box}.
// A box is x, y, width and height. docs/transfer.md states the rules.
() => {
  const CONTROLS = `a[href], button, summary, input, select, textarea, [role=button], [role=link],
    [role=tab], [role=menuitem], [role=option], [role=checkbox], [role=radio]`;
  const tidy = (text) => (text ?? "").replace(/\p{Co}/gu, "").replace(/\s+/g, " ").trim();
  const key = (text) => tidy(text).toLowerCase().replace(/[\s:*]+$/, "");
  const isPainted = (e) => e.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const middle = (r) => [r.x + r.width / 2, r.y + r.height / 2];
  const topmost = (r) => document.elementFromPoint(...middle(r));
  const isWhole = (r) => r.x >= 0 && r.y >= 0 && r.right <= innerWidth && r.bottom <= innerHeight;
  const isLarge = (r) => r.width >= 8 && r.height >= 8;
  const shows = (e, r = e.getBoundingClientRect()) =>
    isPainted(e) && isLarge(r) && e.contains(topmost(r));

  // Text for screen readers is in the DOM too, in a box of one pixel or far off the screen.
  const runs = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const [range, parent] = [new Range(), node.parentElement];
    range.selectNode(node);
    const rect = [...range.getClientRects()].find((r) => r.width > 1 && r.height > 4);
    if (!tidy(node.data) || !rect || !isPainted(parent) || parent.offsetWidth <= 1) continue;
    const top = topmost(rect);
    const isClickThrough = getComputedStyle(parent).pointerEvents === "none";
    if (parent.contains(top) || (isClickThrough && top)) runs.push(node);
  }
  const drawn = (e) => tidy(runs.filter((n) => e.contains(n)).map((n) => n.data).join(" "));

  function describe(e) {
    const label = [...(e.labels ?? [])].find(drawn);
    if (e.matches("input:is([type=checkbox], [type=radio])")) {
      return label && { kind: "text", name: drawn(label), parts: [e, label] };
    }
    if (e.matches("input:is([type=button], [type=submit], [type=reset])")) {
      return { kind: "text", name: e.value, parts: [e] };
    }
    if (e.matches("input, select, textarea")) {
      if (label) return { kind: "field", name: drawn(label), parts: [e], label };
      const inside = e.matches("select") ? e.selectedOptions[0]?.text : !e.value && e.placeholder;
      return inside && { kind: "field", name: inside, parts: [e] };
    }
    if (drawn(e)) return { kind: "text", name: drawn(e), parts: [e] };
    // Bootstrap moves a title to a data attribute when it makes a tooltip of it.
    const titles = ["aria-label", "title", "data-original-title", "data-bs-original-title"];
    const name = [...titles.map((each) => e.getAttribute(each)), e.textContent].find(tidy);
    return name && { kind: "icon", name, parts: [e] };
  }

  const found = [...document.querySelectorAll(CONTROLS)]
    .filter((e) => !e.querySelector(CONTROLS))
    .map((e) => ({ ...describe(e), element: e }))
    .map((each) => ({ ...each, parts: each.parts?.filter((part) => shows(part)) }))
    .filter((each) => each.parts?.length);
  const texts = [
    ...runs.map((node) => [node.data, node]),
    ...[...document.querySelectorAll("input, textarea")]
      .filter((e) => !e.matches("[type=checkbox], [type=radio]") && shows(e))
      .map((e) => [e.value || e.placeholder, e]),
    ...found.map((each) => [each.name, each.element]),
  ];
  const isUnique = ({ name, element, parts, label }) =>
    texts.every(
      ([text, node]) =>
        key(text) !== key(name) || [element, label, ...parts].some((own) => own?.contains(node)),
    );

  return found.filter(isUnique).flatMap(({ name, kind, element, parts }) => {
    const rects = parts.map((part) => part.getBoundingClientRect());
    const [x, y] = ["x", "y"].map((side) => Math.min(...rects.map((r) => r[side])));
    const [right, bottom] = ["right", "bottom"].map((s) => Math.max(...rects.map((r) => r[s])));
    const isNamed = tidy(name).length <= 40 && /[\p{L}\p{N}]/u.test(name);
    if (!isNamed || !rects.every(isWhole) || element.matches(":disabled")) return [];
    return [{ name: tidy(name), kind, box: [x, y, right - x, bottom - y].map(Math.round) }];
  });
};
