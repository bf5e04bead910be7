// Starts a seeded task on a MiniWoB++ page, and returns its instruction.
(seed) => {
  // The cover comes back when a task ends, and a click on it would start another.
  const style = document.createElement("style");
  style.textContent = "#reward-display, #click-canvas, #sync-task-cover { display: none !important }";
  document.head.append(style);

  // A number and its text seed differently, and the package's own environment gives a number.
  Math.seedrandom(Number(seed));
  core.setDataMode("train");
  core.startEpisodeReal();

  // The timer's id must stay where it is, because a page without one gives no verdict.
  clearTimeout(core.EP_TIMER);
  core.clearTimer();

  // Some pages add the answer's parts to their instruction.
  const said = core.getUtterance();
  return said.utterance ?? said;
}
