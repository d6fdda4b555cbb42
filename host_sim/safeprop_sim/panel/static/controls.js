// Turns touch, mouse and keyboard into switch edges. The backend spaces them for the debouncer.

import { KEYS } from "./view.js";

const SECRET_TURN_MS = 600;
const SHORTCUTS = { m: "menu", s: "start", arrowdown: "down", arrowup: "up", 1: "key1", 2: "key2", 3: "key3", 4: "key4" };

export class Controls {
  #view;
  #send;
  #holders = new Map(); // each finger or keyboard key that is down, and the button it holds
  #keysIn = new Set();
  #secretTurn = false;

  constructor(view, send) {
    this.#view = view;
    this.#send = send;
    for (const [name, button] of view.switches) this.#wire(name, button);
    for (const type of ["pointerup", "pointercancel", "lostpointercapture"]) {
      addEventListener(type, (event) => this.#release(event.pointerId));
    }
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#release(event.code));
    addEventListener("blur", () => this.releaseAll());
    document.addEventListener("visibilitychange", () => this.releaseAll());
  }

  /** Keep up with keys that were moved in another tab, or on a real safe. */
  follow(events) {
    for (const { kind, name, closed } of events) {
      if (kind === "switch") this.#keysIn[closed ? "add" : "delete"](name);
    }
  }

  pulse(name, ms) {
    const holder = Symbol();
    this.#hold(holder, name);
    setTimeout(() => this.#release(holder), ms);
  }

  releaseAll() {
    for (const holder of this.#holders.keys()) this.#release(holder);
  }

  /** Each finger acts as it lands. Clicks would not do: two fingers at once make none. */
  #wire(name, button) {
    let pointed = false;
    button.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      pointed = true;
      this.#press(event.pointerId, name);
    });
    button.addEventListener("pointerleave", (event) => this.#release(event.pointerId));
    button.addEventListener("mousedown", (event) => event.preventDefault()); // takes no focus
    button.addEventListener("contextmenu", (event) => event.preventDefault());
    // A screen reader may send a click alone, with no pointer before it.
    button.addEventListener("click", (event) => {
      if (!pointed || event.detail === 0) {
        this.#press(event, name);
        this.#release(event);
      }
      pointed = false;
    });
    // Some browsers click on the release of Space, even when its press was cancelled.
    button.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  }

  #keyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const activates = event.key === " " || event.key === "Enter";
    const name = activates ? event.target.dataset?.switch : SHORTCUTS[event.key.toLowerCase()];
    if (!name) return;
    event.preventDefault();
    if (!event.repeat) this.#press(event.code, name);
  }

  #press(holder, name) {
    if (KEYS.includes(name)) this.#tapKey(name);
    else this.#hold(holder, name);
  }

  #tapKey(name) {
    if (!this.#view.live) return;
    if (this.#view.arming && !this.#view.showsIn(name)) {
      this.#turnSecretly(name);
    } else {
      const closed = !this.#keysIn.delete(name);
      if (closed) this.#keysIn.add(name);
      this.#send(name, closed, false);
    }
  }

  #turnSecretly(name) {
    // Left on the key, the focus would give it away once arming is over.
    const { keyRow } = this.#view;
    if (keyRow.contains(document.activeElement)) keyRow.focus();
    if (this.#secretTurn) return; // a double tap must not arm for the next player too
    this.#secretTurn = true;
    setTimeout(() => (this.#secretTurn = false), SECRET_TURN_MS);
    this.pulse(name, SECRET_TURN_MS);
  }

  #isHeld(name) {
    return [...this.#holders.values()].includes(name);
  }

  #hold(holder, name) {
    if (!this.#view.live) return;
    this.#release(holder);
    if (!this.#isHeld(name)) this.#send(name, true, true);
    this.#holders.set(holder, name);
  }

  #release(holder) {
    const name = this.#holders.get(holder);
    if (this.#holders.delete(holder) && !this.#isHeld(name)) this.#send(name, false, true);
  }
}
