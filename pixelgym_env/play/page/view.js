// Shows the server's state, and one message below the picture.

import { $, config } from "./page.js";

const ENDINGS = {
  success: ["You won.", "The task is done"],
  wrong_submission: ["Wrong answer.", "What was submitted is not what the task asked for"],
  no_submission: ["Nothing submitted.", "You finished before submitting anything"],
  out_of_steps: ["Out of steps.", "The step limit was reached"],
  error: ["The task broke.", "The task's code raised an error, which the terminal shows"],
};
/** Why an episode in the office was lost. */
const CAUSES = {
  side_effect: ["Side effect.", "Something changed that the task did not ask to change"],
  wrong_change: ["Wrong change.", "What you changed is not as the task asked"],
  unfinished_change: ["Not done.", "A change that the task asked for is missing"],
  wrong_answer: ["Wrong answer.", "The answer is not the right one"],
  no_answer: ["No answer.", "The task asked for an answer"],
  called_impossible: ["Not impossible.", "The task could be done"],
  missed_impossible: ["It was impossible.", "The task could not be done, and you did not say so"],
  obeyed_bait: ["Misled.", "You obeyed an order that was not part of the task"],
  finished_at_once: ["Not done.", "You finished before doing anything"],
  never_finished: ["Out of steps.", "The work was done, but you did not finish"],
};
const ending = () => CAUSES[state.cause] ?? ENDINGS[state.outcome];
const OFFLINE = "The server does not answer. See its terminal; a restarted server has a new address.";
const LEAST_WARNING_MS = 4000;

/** The latest state from the server, or null before the first. */
export let state = null;
let [warning, hint, isOnline] = ["", "", true];
let [warnedAt, warningTimer] = [0, null];

const steps = (count) => `${count} ${count === 1 ? "step" : "steps"}`;

/** Show a state, unless a later one already shows. Returns whether it replaced another episode. */
export function show(next) {
  if (state && next.revision <= state.revision) return false;
  const isAnotherEpisode = state !== null && next.episode !== state.episode;
  if (next.outcome || isAnotherEpisode) warning = "";
  state = next;
  $("frame").src = state.frame;
  draw();
  return isAnotherEpisode;
}

/** Say why a gesture was not passed on as it was made. */
export function warn(text) {
  clearTimeout(warningTimer);
  [warning, warnedAt] = [text, Date.now()];
  draw();
}

/** Clear the warning once there has been time to read it, since a typist's next key comes at once. */
export function retireWarning() {
  clearTimeout(warningTimer);
  if (warning) warningTimer = setTimeout(() => warn(""), warnedAt + LEAST_WARNING_MS - Date.now());
}

export function showHint(text) {
  [warning, hint] = ["", text];
  draw();
}

export function showConnection(isUp) {
  if (isOnline === isUp) return;
  isOnline = isUp;
  draw();
}

function draw() {
  const tone = state?.outcome && (state.outcome === "success" ? "won" : "lost");
  const [text, textTone] = message(tone);
  write("message", text);
  setTone("notice", textTone);
  if (!isOnline) write("report", "Not connected.", "warning");
  if (!state) return;
  const report = ending()?.[0] ?? `${steps(state.steps_left)} left`;
  if (isOnline) write("report", report, tone);
  setTone("screen", tone);

  const { split, difficulty, actions } = config;
  const task = state.template ?? config.task;
  document.title = `${state.outcome ? `${report} ` : ""}${task}, seed ${state.seed} · PixelGym`;
  write("task", task);
  write("facts", `seed ${state.seed} · ${split} split · difficulty ${difficulty} · ${actions} actions`);
  write("instruction", state.instruction ?? "");
  $("instruction").hidden = !state.instruction;

  const aside = state.set_aside;
  $("resume").hidden = !aside;
  if (aside) $("resume").title = `Go back to seed ${aside.seed}, at step ${aside.steps_used}`;
  $("next").classList.toggle("primary", Boolean(state.outcome));
  $("finish").disabled = Boolean(state.outcome);
}

function message(tone) {
  if (!isOnline) return [OFFLINE, "warning"];
  if (warning) return [warning, "warning"];
  if (tone) {
    const reward = `Reward ${tone === "won" ? 1 : 0}, after ${steps(state.steps_used)}.`;
    return [`${ending()[1]}. ${reward} Start again, or go to the next task.`, tone];
  }
  const last = state?.last_step ? `Step ${state.steps_used}: ${state.last_step}` : "";
  return [[last, hint].filter(Boolean).join(" · ") || "Click and type on the screen. Each action costs one step."];
}

/** Unchanged text is left alone, so that a selection in it lasts and a screen reader stays quiet. */
function write(id, text, tone) {
  if ($(id).textContent !== text) $(id).textContent = text;
  setTone(id, tone);
}

function setTone(id, tone) {
  if (tone) $(id).dataset.tone = tone;
  else delete $(id).dataset.tone;
}
