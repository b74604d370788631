import { redraw } from "./draw.js";
import { forwardEvents } from "./events.js";

/** The whole script of a recording's file starts here. */
export async function playRecording() {
  const player = await Player.open();
  forwardEvents((request) => player?.take(request));
}

/** Steps and plays through recorded frames, as package page does with an engine. */
export class Player {
  #recording;
  /** The steps of the run, or the story's first screens. */
  #reel;
  #index = 0;
  #playing = false;
  /** The lab's HTML, while the story has its place. */
  #lab = "";
  #timer = 0;
  #dueAt = 0;
  #used = false;

  /** @param {Recording} recording */
  constructor(recording) {
    this.#recording = recording;
    this.#reel = recording.steps;
  }

  /** Reads the document's recording, if it has one. */
  static async open() {
    const packed = document.getElementById("recording")?.textContent;
    if (!packed) return;
    const bytes = new Blob([Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0))]);
    return new Player(await new Response(bytes.stream().pipeThrough(new DecompressionStream("deflate-raw"))).json());
  }

  /**
   * @param {string} fragment
   * @returns {boolean} whether the link is to a recorded frame
   */
  follow(fragment) {
    const { steps, story } = this.#recording;
    const step = fragment.length > 1 ? steps.findIndex(({ link }) => link === fragment) : 0;
    const screen = story.findIndex(({ link }) => `${link}&`.startsWith(`${fragment}&`));
    if (step > 0) this.#show(steps, step, false);
    else if (step < 0 && screen >= 0) this.#show(story, screen, true);
    return step >= 0 || screen >= 0;
  }

  /**
   * Any request pauses Play.
   * @param {PageRequest} request
   * @returns {boolean} whether that was all that it asked for
   */
  take({ action, name, value }) {
    const { steps, story } = this.#recording;
    const last = steps.length - 1;
    const shown = this.#index || last;
    const n = Number(value);
    if (action === "story" && n <= story.length) this.#show(story, n - 1, name === "play");
    else if (action === "story-leave") this.#leaveStory();
    else if (action === "play" && !this.#playing && this.#reel === story) this.#show(story, this.#index, true);
    else if (action === "play" && !this.#playing) this.#show(steps, shown === last ? 1 : shown, true);
    else if (action === "step") this.#show(steps, n, false);
    else if (action === "reset") this.#show(steps, 0, false);
    else if (action === "move") this.#show(steps, Math.min(Math.max(shown + n, 1), last), false);
    else {
      if (this.#playing) this.#show(this.#reel, this.#index, false);
      return action === "play" || action === "pause";
    }
    return true;
  }

  /** Stops, and gives the request that takes an engine to the same place, unless it is there already. */
  handOver() {
    clearTimeout(this.#timer);
    const pauseLeft = this.#dueAt - performance.now();
    const value = this.#reel[this.#index]?.link ?? "";
    return this.#used && { action: "take-over", name: this.#playing ? "playing" : "", value, pauseLeft };
  }

  /** Goes from the story to the step that its screen shows, whose link the screen's link ends with. */
  #leaveStory() {
    const { steps } = this.#recording;
    const screen = this.#reel[this.#index]?.link ?? "";
    const step = steps.findIndex(({ link = "" }) => screen.endsWith(`&${link.slice(1)}`));
    this.#show(steps, Math.max(step, 0), false);
    document.getElementById("play")?.focus();
  }

  /**
   * @param {Frame[]} reel
   * @param {number} index
   * @param {boolean} play
   */
  #show(reel, index, play) {
    const frame = /** @type {Frame} */ (reel[index]);
    const isStory = reel === this.#recording.story;
    if (reel !== this.#reel && isStory) this.#lab = elementOf("lab").innerHTML;
    else if (reel !== this.#reel) redraw(elementOf("lab"), { html: this.#lab }, true);
    this.#reel = reel;
    this.#index = index;
    this.#playing = play && !frame.stops;
    this.#used = true;
    const html = frame.pieces.map((id) => this.#recording.pieces[id]).join("");
    redraw(elementOf(isStory ? "lab" : "stage"), { html }, true);
    if (isStory && (frame.stops || play)) elementOf(frame.stops ? "story-on" : "play").focus({ preventScroll: true });
    clearTimeout(this.#timer);
    if (!this.#playing) return;

    elementOf("play").toggleAttribute("data-playing", true);
    elementOf("play").textContent = "Pause";
    const next = reel.findIndex(({ pause, stops }, i) => i > index && (pause > 0 || stops));
    this.#dueAt = performance.now() + frame.pause;
    this.#timer = setTimeout(() => this.#show(reel, next, true), frame.pause);
  }
}

/** @param {string} id */
function elementOf(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
