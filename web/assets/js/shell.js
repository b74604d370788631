import { here, showAddress } from "./address.js";
import { redraw, revealLinkedStep, revealPicture, selectLine } from "./draw.js";
import { effects } from "./effects.js";
import { Engine } from "./engine.js";
import { forwardEvents } from "./events.js";
import { held, hold } from "./held.js";
import { compileModule, reason, setting } from "./modules.js";
import { Player } from "./player.js";
import { cancelSlowWork, say } from "./status.js";
import { readStorage, storageKey, storedTheme } from "./storage.js";
import { Thread } from "./thread.js";
import { serveEngine } from "./worker.js";

/** What is out of view is drawn, and the address written, once the user has paused for so long. */
const millisecondsOfCalm = 120;

/** After one of these, the recorded run is no longer the one that the user is waiting for. */
const leavesTheRun = ["set", "navigate", "open-link", "import"];

/** web/assets.go calls this once the files are joined: in the page's head, or in a worker. */
export function main() {
  if (typeof document === "undefined") return serveEngine();
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  Thread.scriptURL = script.src || URL.createObjectURL(new Blob([script.text], { type: "text/javascript" }));
  new Shell().open();
}

/** Carries requests to the two engines, and shows what they answer. */
class Shell {
  #root = document.documentElement;
  #parsed = new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  #fragment = "";
  #nextTick = 0;
  #nextRedraw = 0;
  /** How many batches of files are still being read. */
  #reading = 0;
  #fetchingServers = false;
  /** @type {Player | undefined} plays the first view's run until the engine is there */
  #player;
  #stillRecordedRun = true;
  /** @type {Set<Engine>} those that hold something which a reload would lose */
  #unsaved = new Set();

  #lab = new Engine({
    env: { GOGC: "400", GOMEMLIMIT: "512MiB" },
    start: () => startRequest(location.hash),
    restart: () => startRequest(""),
    fragment: () => this.#fragment,
    answered: (response, request) => this.#showLab(response, request),
    idle: () => this.#settle(),
    failed: (why) => this.#fail(why),
  });

  #servers = new Engine({
    env: { GOGC: "50" },
    start: () => ({ action: "redraw" }),
    restart: () => ({ action: "redraw" }),
    fragment: () => "",
    answered: (response, request) => this.#showServers(response, request),
    idle: () => this.#settle(),
    failed: say,
  });

  async open() {
    this.#root.dataset.theme = storedTheme();
    this.#root.dataset.engine = "loading";
    const embedded = !!setting("embed");
    if (embedded) this.#root.dataset.embed = new URLSearchParams(location.search).has("policies") ? "policies" : "on";
    // The pre-rendered lab would give away a lesson's answer, or a presenter's hidden metrics. In an embed, it may be another run.
    this.#root.toggleAttribute(
      "data-veiled",
      embedded ? location.hash.length > 1 : /[#&](view|lesson)=/.test(location.hash),
    );
    this.#parsed.then(() => {
      say(location.hash.length > 1 ? "Loading the engine, to open your link…" : "Loading the engine…");
      this.#openPlayer();
    });
    forwardEvents(this.#send, embedded ? undefined : this.#import);
    addEventListener("popstate", ({ state }) =>
      this.#send({ action: "navigate", value: location.hash, returning: !!state }),
    );
    addEventListener("storage", ({ key }) => {
      if (key === storageKey || key === null) this.#send({ action: "stored", value: readStorage() });
    });
    try {
      const [module] = await Promise.all([compileModule("module", this.#parsed), this.#parsed]);
      await this.#lab.open(module);
    } catch (error) {
      await this.#parsed;
      this.#fail(`The engine could not load: ${reason(error)}. You can read the default run below, but not change it.`);
    }
  }

  async #openPlayer() {
    const player = await Player.open();
    if (!this.#stillRecordedRun || !player?.follow(location.hash)) return;
    this.#player = player;
    this.#root.removeAttribute("data-veiled");
    revealLinkedStep();
    this.#lab.waiting = this.#lab.waiting.filter((request) => !player.take(request));
    this.#root.toggleAttribute("data-awaited", this.#lab.waiting.length > 0);
  }

  /** Has the engine go on from the player's step, before anything else that is waiting. */
  #handOver() {
    const request = this.#player?.handOver();
    this.#player = undefined;
    this.#stillRecordedRun = false;
    if (request) this.#lab.waiting.unshift(request);
  }

  /** @param {string} why */
  #fail(why) {
    this.#root.dataset.engine = "failed";
    this.#root.removeAttribute("data-veiled");
    say(why);
  }

  /** @type {Record<string, (request: PageRequest) => unknown>} the actions that need no engine */
  #shellActions = {
    "pick-files": () => document.getElementById("files")?.click(),
    "show-line": ({ value }) => selectLine("source", Number(value)),
    skip: () => focusOn("heading"),
    cancel: cancelSlowWork,
    "flip-theme": () => this.#send({ action: "theme", value: this.#isDark() ? "light" : "dark" }),
  };

  /** @type {Send} */
  #send = (request) => {
    // A menu closes once something in it has been chosen.
    if (request.action === "navigate" || request.source?.matches("#menu :is(button, form)")) {
      for (const menu of document.querySelectorAll("#menu, .dropdown")) {
        /** @type {HTMLElement} */ (menu).togglePopover(false);
      }
    }
    const inShell = this.#shellActions[request.action];
    if (inShell) return void inShell(request);
    if (this.#player?.take(request)) return this.#stopAwaitingAChapter(request);
    if (leavesTheRun.includes(request.action)) this.#handOver();
    if (this.#root.dataset.engine === "loading" && request.source) {
      this.#root.toggleAttribute("data-awaited", true);
      say("Loading the engine. That will follow as soon as it is here…");
    }
    const inSlot = request.files ? document.getElementById("slot") : request.source?.closest("#slot");
    this.#root.toggleAttribute("data-busy", true);
    (inSlot ? this.#servers : this.#lab).send(request);
  };

  /**
   * Whoever has gone back in the story, or left it, no longer waits for its next chapter.
   * @param {PageRequest} request
   */
  #stopAwaitingAChapter({ action }) {
    if (!action.startsWith("story")) return;
    this.#lab.waiting = this.#lab.waiting.filter((request) => request.action !== "story");
    this.#root.toggleAttribute("data-awaited", this.#lab.waiting.length > 0);
  }

  /** @param {File[] | Promise<File[]>} chosen */
  #import = async (chosen) => {
    this.#reading++;
    this.#root.toggleAttribute("data-busy", true);
    this.#send({ action: "import", files: await hold(await chosen) });
    this.#reading--;
  };

  #isDark() {
    const { theme } = this.#root.dataset;
    return theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  }

  /** Once nothing is under way, lets go of the files that no snapshot names. */
  #settle() {
    const engines = [this.#lab, this.#servers];
    if (this.#reading || this.#nextRedraw || this.#fetchingServers || engines.some(({ busy }) => busy)) return;
    this.#root.removeAttribute("data-busy");
    const needed = new Set(held.size ? engines.flatMap((engine) => engine.fileIDs()) : []);
    for (const id of held.keys()) if (!needed.has(id)) held.delete(id);
  }

  /**
   * @param {EngineResponse} response
   * @param {PageRequest} request
   */
  #showLab(response, request) {
    if (request.action === "start") this.#handOver();
    // The first answer is not drawn if it is behind what the player shows.
    if (this.#lab.waiting[0]?.action === "take-over") return void this.#show(null, response, request, this.#lab);
    if (request.action === "start" || request.action === "take-over") {
      response.arrived = false;
      this.#root.dataset.engine = "ready";
      this.#root.removeAttribute("data-veiled");
    }
    if (!this.#show(document.getElementById("app"), response, request, this.#lab)) return;
    if (document.title !== response.title) document.title = response.title;
    if (this.#root.dataset.theme !== (response.theme ?? "")) this.#root.dataset.theme = response.theme ?? "";
    this.#fragment = response.fragment;
    // A link that was followed meanwhile is in the address already.
    const isBehind = this.#lab.waiting.some(({ action }) => action === "navigate");
    // An embed's history is that of the reader's page, so it is left alone.
    if (!isBehind && !this.#root.dataset.embed) showAddress(response.fragment, !!response.push, !!response.deferred);
    this.#schedule(response, request);
    const view = document.querySelector("[data-placeholder]")?.getAttribute("data-placeholder");
    if (view) this.#openServers(view);
  }

  /**
   * @param {EngineResponse} response
   * @param {PageRequest} request
   */
  #schedule({ deferred, effects = [] }, { pauseLeft }) {
    clearTimeout(this.#nextRedraw);
    this.#nextRedraw = deferred ? setTimeout(() => this.#send({ action: "redraw" }), millisecondsOfCalm) : 0;
    const tick = effects.find(({ kind }) => kind === "tick");
    if (!tick) clearTimeout(this.#nextTick);
    else if (this.#nextTick) return;
    const due = () => {
      this.#nextTick = 0;
      this.#send({ action: "tick" });
    };
    this.#nextTick = tick ? setTimeout(due, pauseLeft ?? Number(tick.value)) : 0;
  }

  /** @param {string} view */
  async #openServers(view) {
    this.#servers.send({ action: "show", value: view });
    if (this.#servers.module || this.#fetchingServers) return;
    this.#fetchingServers = true;
    this.#root.toggleAttribute("data-busy", true);
    try {
      const module = await compileModule("servers-module", this.#parsed).finally(() => (this.#fetchingServers = false));
      await this.#servers.open(module);
    } catch (error) {
      say(`This part could not load: ${reason(error)}. Open it again to try once more.`);
      this.#settle();
    }
  }

  /**
   * @param {EngineResponse} response
   * @param {PageRequest} request
   */
  #showServers(response, request) {
    const slot = document.getElementById("slot");
    // Only the answer to "show" holds the whole view.
    const drawable = request.action === "show" || !slot?.querySelector("[data-placeholder]");
    this.#show(drawable ? slot : null, response, request, this.#servers);
  }

  /**
   * @param {Element | null} root
   * @param {EngineResponse} response
   * @param {PageRequest} request
   * @param {Engine} engine
   */
  #show(root, response, request, engine) {
    say(response.error ? `That did not work: ${response.error}. The page is as it was.` : "");
    if (response.error) return false;
    if (response.unsaved) this.#unsaved.add(engine);
    else this.#unsaved.delete(engine);
    // A beforeunload listener slows every exit from the page, so there is one only while work would be lost.
    window.onbeforeunload = this.#unsaved.size > 0 ? (event) => event.preventDefault() : null;
    if (root) {
      const hadFocus = document.activeElement !== document.body;
      redraw(root, response, engine.waiting.length === 0);
      if (response.arrived) focusOn("heading", true);
      if (response.arrived && !request.returning) scrollTo(0, 0);
      if (["start", "navigate", "open-link"].includes(request.action) && !request.returning) revealLinkedStep();
      const reveals = !!request.source?.closest("[data-reveals]");
      if (response.focus) focusOn(response.focus, reveals);
      if (response.focus && reveals) revealPicture(); // a panel that opens or closes may have moved it
      if (hadFocus && document.activeElement === document.body) focusOn("heading", true);
    }
    for (const effect of response.effects ?? []) {
      effects[effect.kind]?.(/** @type {Required<Effect>} */ (effect), engine, this.#lab, this.#servers);
    }
    return true;
  }
}

/**
 * @param {string} fragment
 * @returns {PageRequest}
 */
function startRequest(fragment) {
  const guide = document.getElementById("guide")?.innerHTML ?? "";
  const fields = {
    guide,
    handout: setting("handout"),
    here: here(),
    embed: setting("embed"),
    oneFile: setting("module") ? "" : "yes",
    baseURL: setting("base-url"),
    version: setting("version"),
    saved: readStorage(),
  };
  return { action: "start", value: fragment, fields };
}

/**
 * @param {string} id
 * @param {boolean} preventScroll
 */
function focusOn(id, preventScroll = false) {
  document.getElementById(id)?.focus({ preventScroll });
}
