// A TM1637 as its two wires see it. It keeps its digits until the power goes.

export class Tm1637 {
  digits = [0, 0, 0, 0, 0, 0];
  control = 0;
  acking = false;
  #clk = true;
  #dio = true;
  #listening = false;
  #bits = 0;
  #byte = 0;
  #command = null;
  #address = 0;
  #fixedAddress = false;

  /** `transferEnded` is called at each stop condition. */
  constructor(transferEnded) {
    this.transferEnded = transferEnded;
  }

  setClk(high) {
    if (high === this.#clk) return;
    this.#clk = high;
    if (!this.#listening) return;
    if (high) {
      if (this.#bits < 8 && this.#dio) this.#byte |= 1 << this.#bits;
      this.#bits++;
    } else if (this.#bits === 8) {
      this.acking = true;
      this.#take(this.#byte);
    } else if (this.#bits === 9) {
      this.acking = false;
      this.#bits = this.#byte = 0;
    }
  }

  setDio(high) {
    if (high === this.#dio) return;
    this.#dio = high;
    if (!this.#clk) return;
    if (high && this.#listening) this.transferEnded();
    this.#listening = !high;
    this.#bits = this.#byte = 0;
    this.#command = null;
  }

  #take(byte) {
    if (this.#command === null) {
      this.#command = byte & 0xc0;
      if (this.#command === 0x40) this.#fixedAddress = Boolean(byte & 4);
      else if (this.#command === 0x80) this.control = byte & 15;
      else if (this.#command === 0xc0) this.#address = byte & 7;
    } else if (this.#command === 0xc0 && this.#address < this.digits.length) {
      this.digits[this.#address] = byte;
      if (!this.#fixedAddress) this.#address++;
    }
  }
}
