// Shows the safe's events. It decides nothing about either game.

import { caption } from "./captions.js";
import { Digits } from "./digits.js";

export const KEYS = ["key1", "key2", "key3", "key4"];

const DOOR_OPEN = new Set(["won", "alarm-over"]);
// A key that went in during arming stays out of sight through these.
const SECRET_KEPT = new Set(["alarm-arming", "alarm-paused", "dozing"]);
// In these a screen reader would never finish reading the display.
const TICKING = new Set(["running", "paused", "alarm-paused", "alarm-suspense", "lost"]);
const SHOWER_PIECES = 22;

const find = (selector) => document.querySelector(selector);

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text; // a rewrite would be read aloud
}

export class View {
  state = "off";
  live = false;
  #players = [];
  #text = "";
  #before = "";
  #closed = new Set();
  #concealed = new Set();
  #digits = new Digits(find(".display svg"));

  constructor() {
    this.keyRow = find(".keys");
    KEYS.forEach((name, index) => {
      const key = find("#key").content.firstElementChild.cloneNode(true);
      key.dataset.switch = name;
      key.setAttribute("aria-label", `Key ${index + 1}`);
      key.setAttribute("aria-keyshortcuts", index + 1);
      key.querySelector("text").textContent = index + 1;
      this.keyRow.append(key);
    });
    this.switches = new Map(
      [...document.querySelectorAll("[data-switch]")].map((button) => [button.dataset.switch, button]),
    );
    for (let piece = 0; piece < SHOWER_PIECES; piece++) {
      const { style } = find(".shower").appendChild(document.createElement("i"));
      style.setProperty("--angle", `${piece * 137.5}deg`);
      style.setProperty("--lag", piece / SHOWER_PIECES);
    }
  }

  get arming() {
    return this.state === "alarm-arming";
  }

  showsIn(name) {
    return this.#closed.has(name) && !this.#concealed.has(name);
  }

  show(events) {
    if (!this.live) this.#setLive(true);
    for (const event of events) this.#take(event);
    if (events.some((event) => event.kind !== "tone")) this.#draw();
  }

  halt(message, action) {
    this.#setLive(false);
    document.body.classList.remove("sounding");
    setText(find(".notice p"), message);
    const button = find(".notice button");
    button.hidden = !action;
    button.textContent = action?.label ?? "";
    button.onclick = action?.run;
  }

  warn(message) {
    this.warning = message;
    this.#draw();
  }

  #setLive(live) {
    this.live = live;
    find(".notice").hidden = live;
    for (const button of this.switches.values()) button.disabled = !live;
  }

  #take(event) {
    switch (event.kind) {
      case "display":
        this.#digits.draw(event.segments, event.brightness);
        setText(find(".display span"), event.text);
        // The words must not blink with the display.
        if (event.text && event.text !== this.#text) [this.#before, this.#text] = [this.#text, event.text];
        break;
      case "tone":
        document.body.classList.toggle("sounding", event.hz > 0 && event.duty > 0);
        break;
      case "lamps":
        KEYS.forEach((name, index) => {
          this.switches.get(name).classList.toggle("lit", event.lit.includes(index + 1));
        });
        break;
      case "state":
        this.state = event.name;
        this.#before = "";
        this.#players = event.players ?? [];
        if (!SECRET_KEPT.has(this.state)) this.#concealed.clear();
        break;
      case "switch":
        if (!event.closed) {
          this.#closed.delete(event.name);
          this.#concealed.delete(event.name);
        } else if (!this.#closed.has(event.name)) {
          this.#closed.add(event.name);
          if (this.arming && KEYS.includes(event.name)) this.#concealed.add(event.name);
        }
        break;
    }
  }

  #draw() {
    document.body.dataset.state = this.state;
    document.body.classList.toggle("open", DOOR_OPEN.has(this.state));
    this.keyRow.classList.toggle("secret", this.arming);
    for (const [name, button] of this.switches) {
      if (KEYS.includes(name)) button.setAttribute("aria-pressed", this.showsIn(name));
      else button.classList.toggle("held", this.showsIn(name));
    }
    const keysIn = KEYS.filter((name) => this.showsIn(name)).length;
    const shown = { players: this.#players, text: this.#text, before: this.#before, keysIn };
    const [headline, hint] = caption(this.state, shown);
    setText(find(".caption strong"), headline);
    setText(find(".caption span"), (this.state === "ready" && !keysIn && this.warning) || hint);
    // Spaced out, Alarm's four values are read as four numbers.
    const spoken = this.state.startsWith("alarm") ? [...this.#text].join(" ") : this.#text;
    setText(find("#spoken-display"), TICKING.has(this.state) ? "" : spoken);
  }
}
