// A Pico with parts on its pins, through resets and power cuts. Times are in nanoseconds.
import { readFileSync } from 'node:fs';
import { Chip } from './chip.js';
import { Flash } from './flash.js';
import { Pads } from './pads.js';
import { randomWords } from './random.js';
import { Tm1637 } from './tm1637.js';
import { UsbHost } from './usb.js';

const WATCHDOG_SCRATCH_MAGIC = 0x6ab73121; // left in scratch 4 by arming, and cleared by reset()

export class Board {
  /** Pins that a part holds high (true) or low (false). */
  held = new Map();
  display = null;
  #chip = null;
  #pads = null;
  #usb = null;
  #born = 0;
  #port = 'open';
  #displayPlugged = true;
  #volts = new Map();
  #spent = { awake: 0, flash: 0 };
  #events = [];
  #serial = [];
  #last = new Map();
  #stopAt = null;

  /** `wiring`: clk, dio, rise_us, and the pin lists `outputs` and `switches`. */
  constructor({ uf2, wiring, erase_ms, seed, usb }) {
    this.wiring = wiring;
    this.usbPlugged = usb;
    this.random = randomWords(seed);
    this.flash = new Flash(erase_ms, this.random);
    this.flash.loadUf2(readFileSync(uf2));
  }

  get now() {
    return this.#born + (this.#chip?.mcu.clock.nanos ?? 0);
  }

  #emit(event) {
    this.#events.push({ us: Math.floor(this.now / 1000), ...event });
  }

  #emitChange(subject, event) {
    const text = JSON.stringify(event);
    if (this.#last.get(subject) === text) return;
    this.#last.set(subject, text);
    this.#emit(event);
    this.#reached(event.kind);
  }

  #reached(kind) {
    if (kind === this.#stopAt && this.#chip) {
      this.#stopAt = null;
      this.#chip.interrupted = true;
    }
  }

  output(pin, wave) {
    this.#emitChange(pin, { kind: 'pin', pin, ...wave });
  }

  fault(text) {
    this.#emitChange('fault', { kind: 'fault', text });
  }

  #showDisplay() {
    const { digits, control } = this.display ?? { digits: [0, 0, 0, 0], control: 0 };
    this.#emitChange('display', { kind: 'digits', digits: digits.slice(0, 4), control });
  }

  #connectDisplay(powered) {
    this.display = powered && this.#displayPlugged ? new Tm1637(() => this.#showDisplay()) : null;
    this.#showDisplay();
  }

  #halt() {
    if (!this.#chip) return;
    this.flash.finish(this.#chip.mcu.clock.nanos);
    this.#born = this.now;
    this.#chip = this.#pads = this.#usb = null;
    for (const pin of this.wiring.outputs) this.output(pin, { hz: 0, high: null });
  }

  #boot() {
    this.#chip = new Chip(this.flash, this.random, this.#spent, (text) => this.fault(text));
    const { mcu } = this.#chip;
    this.#pads = new Pads(mcu, this);
    for (const [pin, volts] of this.#volts) this.analog({ pin, volts });
    if (!this.usbPlugged) return;
    this.#usb = new UsbHost(mcu.usbCtrl, this.#port, (data) => {
      this.#serial.push(data);
      this.#reached('serial');
    });
  }

  #watchdogReset() {
    const { scratchData, reason } = this.#chip.watchdog;
    this.#halt();
    this.#emit({
      kind: 'reset',
      cause: scratchData[4] === WATCHDOG_SCRATCH_MAGIC ? 'watchdog' : 'software',
    });
    this.#boot();
    Object.assign(this.#chip.watchdog, { scratchData, reason });
  }

  // The methods from here on are the commands that Python sends.

  power({ on }) {
    if (on === Boolean(this.#chip)) return;
    this.#chip?.mcu.sram.fill(0);
    this.#halt();
    this.#connectDisplay(on);
    if (on) this.#boot();
  }

  /** Runs until `until_us`, or until `stop`: "serial", "digits", "pin", "erase" or "program". */
  run({ until_us, stop }) {
    const until = until_us * 1000;
    this.#stopAt = stop;
    if (!this.#chip) this.#born = Math.max(this.#born, until);
    while (this.now < until && this.#stopAt === stop) {
      this.#chip.run(until - this.#born + 1); // past any rounding
      if (this.#chip.resetRequested) this.#watchdogReset();
      if (this.flash.writing) this.#reached(this.flash.writing.kind);
    }
  }

  stall({ us }) {
    if (this.#chip) this.#chip.stalledUntil = this.#chip.mcu.clock.nanos + us * 1000;
  }

  hold({ pin, level }) {
    if (level === null) this.held.delete(pin);
    else this.held.set(pin, level);
    this.#pads?.update(pin);
  }

  analog({ pin, volts }) {
    this.#volts.set(pin, volts);
    if (this.#chip)
      this.#chip.mcu.adc.channelValues[pin - 26] = Math.min(4095, Math.round((volts / 3.3) * 4095));
  }

  plug_display({ plugged }) {
    this.#displayPlugged = plugged;
    this.#connectDisplay(Boolean(this.#chip));
    this.#pads?.update(this.wiring.clk);
    this.#pads?.update(this.wiring.dio);
  }

  port({ mode }) {
    this.#port = mode;
    this.#usb?.setMode(mode);
  }

  write({ data }) {
    this.#usb?.write(Buffer.from(data, 'base64'));
  }

  /** What has happened since the last report. */
  report() {
    return {
      us: Math.floor(this.now / 1000),
      events: this.#events.splice(0),
      serial: Buffer.concat(this.#serial.splice(0)).toString('base64'),
      status: {
        awake_us: Math.round(this.#spent.awake / 1000),
        flash_us: Math.round(this.#spent.flash / 1000),
        erases: this.flash.erases,
        programs: this.flash.programs,
        writing: this.flash.writing?.kind ?? null,
        unsent: this.#usb?.txFIFO.itemCount ?? 0,
        clock_hz: this.#chip?.mcu.clkSys ?? 0,
      },
    };
  }
}
