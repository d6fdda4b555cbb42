// The wires on the chip's pins: what level each has, and what the outputs carry.
import { GPIOPinState } from './library.js';
import { Pwm } from './pwm.js';

const FUNCTION_PWM = 4;

export class Pads {
  #levels = [];
  #rising = new Map();

  /** `board` has the parts: see Board in board.js. */
  constructor(mcu, board) {
    this.mcu = mcu;
    this.board = board;
    this.pwm = mcu.peripherals[0x40050] = new Pwm(mcu, () => this.#reportOutputs());
    for (const pin of [board.wiring.clk, board.wiring.dio]) {
      const alarm = mcu.clock.createAlarm(() => this.#setLevel(pin, true));
      this.#rising.set(pin, { alarm, begun: false });
    }
    for (const gpio of mcu.gpio) {
      // A change of function matters too, and rp2040js's listeners miss that.
      gpio.checkForUpdates = () => this.update(gpio.index);
      // Enabling the input is no edge.
      gpio.refreshInput = () => {};
      this.update(gpio.index);
    }
  }

  /** Works out a pin's level from the chip's drive, its pull and the parts on it. */
  update(pin) {
    const { board } = this;
    const state = this.mcu.gpio[pin].value;
    const rising = board.display && this.#rising.get(pin);
    const acked = rising && pin === board.wiring.dio && board.display.acking;
    const outside = acked ? false : board.held.get(pin);
    if (board.wiring.outputs.includes(pin)) this.#reportOutput(pin);
    if (state === GPIOPinState.High && (outside === false || board.wiring.switches.includes(pin))) {
      board.fault(`GP${pin} is driven high, and a part can short it to ground`);
    }

    if (state === GPIOPinState.Low || state === GPIOPinState.High) {
      this.#setLevel(pin, state === GPIOPinState.High);
    } else if (outside !== undefined) {
      this.#setLevel(pin, outside);
    } else if (!rising) {
      if (state !== GPIOPinState.Input) this.#setLevel(pin, state === GPIOPinState.InputPullUp);
    } else if (!this.#levels[pin] && !rising.begun) {
      // The module's resistor has to charge its capacitor.
      rising.begun = true;
      rising.alarm.schedule(board.wiring.rise_us * 1000);
    }
  }

  #setLevel(pin, high) {
    const rising = this.#rising.get(pin);
    if (rising?.begun) {
      rising.begun = false;
      rising.alarm.cancel();
    }
    if (this.#levels[pin] === high) return;
    this.#levels[pin] = high;
    this.mcu.gpio[pin].setInputValue(high);
    const { display, wiring } = this.board;
    if (!display || !rising) return;
    if (pin === wiring.dio) return display.setDio(high);
    display.setClk(high);
    this.update(wiring.dio);
  }

  #reportOutputs() {
    for (const pin of this.board.wiring.outputs) this.#reportOutput(pin);
  }

  #reportOutput(pin) {
    const gpio = this.mcu.gpio[pin];
    const high = gpio.outputEnable ? Number(gpio.outputValue) : null;
    this.board.output(
      pin,
      gpio.functionSelect === FUNCTION_PWM ? this.pwm.wave(pin) : { hz: 0, high },
    );
  }
}
