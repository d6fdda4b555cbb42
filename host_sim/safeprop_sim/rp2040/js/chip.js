// One life of the RP2040, from a reset to the next: rp2040js, and what it lacks.
import { FLASH_BYTES } from './flash.js';
import { BOOT_ROM, BasePeripheral, RP2040 } from './library.js';
import { runPlain, share } from './thumb.js';

const [SEV, WFI, BKPT] = [0xbf40, 0xbf30, 0xbe00];
const [ERASE, PROGRAM] = [0xe1, 0xe2];
const TIMER_RAW_LOW = 0x28;
const [FORCE_OFF, CORE_1] = [4, 1 << 16];
const [MAILBOX_STATUS, MAILBOX_READ, MAILBOX_HAS_ROOM] = [0x50, 0x58, 2];
const POLLING_CYCLES = 40;
const MAX_SLICE_CYCLES = 1 << 20;

class RingOscillator extends BasePeripheral {
  constructor(mcu, random) {
    super(mcu, 'ROSC');
    this.random = random;
  }

  readUint32(offset) {
    return offset === 0x1c ? this.random() >>> 31 : 0xffffffff;
  }
}

export class Chip {
  mcu = new RP2040();
  watchdog = this.mcu.peripherals[0x40058];
  /** Set to end `run` early. */
  interrupted = false;
  resetRequested = false;
  stalledUntil = 0;
  #polling = false;
  #cycles = 0;

  /** `spent` gathers the nanoseconds awake and in flash writes. */
  constructor(flash, random, spent, fault) {
    const { mcu } = this;
    Object.assign(this, { flash, spent, fault });
    share(mcu, FLASH_BYTES);
    const ignore = () => {};
    mcu.logger = { debug: ignore, info: ignore, warn: ignore, error: (_, text) => fault(text) };
    mcu.peripherals[0x40060] = new RingOscillator(mcu, random);
    this.watchdog.onWatchdogTrigger = () => {
      this.resetRequested = this.interrupted = true;
      this.watchdog.alarm.enable = false; // or it would fire again at once, for ever
    };
    this.#loadRom();
    this.#mendWaking();
    this.#mendTimer();
    this.#addMailbox();
    mcu.core.registers.fill(0);
    mcu.core.reset();
    mcu.core.PC = 0x10000000;
  }

  /** The ROM's erase and program routines become breakpoints, which reach the flash model. */
  #loadRom() {
    const { mcu, flash } = this;
    const rom = Buffer.from(mcu.bootrom.buffer, 0, BOOT_ROM.length);
    BOOT_ROM.copy(rom);
    for (let entry = rom.readUInt16LE(0x14); rom.readUInt16LE(entry); entry += 4) {
      const trap = { RE: ERASE, RP: PROGRAM }[rom.toString('latin1', entry, entry + 2)];
      if (trap) rom.writeUInt16LE(BKPT | trap, rom.readUInt16LE(entry + 2) & ~1);
    }
    mcu.onBreak = (code) => {
      const { core, clock } = mcu;
      const [offset, second, third] = core.registers;
      if (code === ERASE) {
        flash.beginErase(clock.nanos, offset, second);
      } else if (code === PROGRAM) {
        const data = Uint8Array.from({ length: third }, (_, i) => mcu.readUint8(second + i));
        flash.beginProgram(clock.nanos, offset, data);
      } else {
        this.fault(`the processor halted at 0x${core.PC.toString(16)}`);
        this.stalledUntil = Infinity;
        return;
      }
      core.PC = core.LR & ~1;
      this.interrupted = true;
    };
  }

  /** rp2040js enters a masked handler to end a sleep. The chip only wakes, as lightsleep needs. */
  #mendWaking() {
    const { core } = this.mcu;
    core.setInterrupt = (irq, raised) => {
      const bit = 1 << irq;
      if (!raised) {
        core.pendingInterrupts &= ~bit;
      } else if (!(core.pendingInterrupts & bit)) {
        core.pendingInterrupts |= bit;
        core.interruptsUpdated = core.eventRegistered = true;
        if (core.enabledInterrupts & bit) core.waiting = false;
      }
    };
  }

  /** There is no second core. A soft reset restarts it, though, and waits for it to post a zero. */
  #addMailbox() {
    const { sio, peripherals } = this.mcu;
    const power = peripherals[0x40010];
    const { readUint32 } = sio;
    const { writeUint32 } = power;
    let posted = 0;
    power.writeUint32 = (offset, value) => {
      if (offset === FORCE_OFF && power.readUint32(offset) & ~value & CORE_1) posted = 1;
      writeUint32.call(power, offset, value);
    };
    sio.readUint32 = (offset) => {
      if (offset === MAILBOX_STATUS) return MAILBOX_HAS_ROOM | posted;
      if (offset !== MAILBOX_READ) return readUint32.call(sio, offset);
      posted = 0;
      return 0;
    };
  }

  #mendTimer() {
    const { clock, peripherals } = this.mcu;
    const timer = peripherals[0x40054];
    const { readUint32, writeUint32 } = timer;
    // rp2040js rounds an alarm down, which would wake the processor twice for it.
    timer.writeUint32 = (offset, value) => {
      writeUint32.call(timer, offset, value);
      if (offset < 0x10 || offset > 0x1c) return;
      const micros = (value - Math.floor(clock.nanos / 1000)) >>> 0;
      const nanos = Math.max(0, micros * 1000 - (clock.nanos % 1000) + 1);
      timer.alarms[(offset - 0x10) / 4].clockAlarm.schedule(nanos);
    };
    // A loop that does nothing but read the time can skip to the next microsecond.
    let lastRead = 0;
    let quickReads = 0;
    timer.readUint32 = (offset) => {
      if (offset === TIMER_RAW_LOW) {
        quickReads = this.#cycles - lastRead < POLLING_CYCLES ? quickReads + 1 : 0;
        lastRead = this.#cycles;
        this.#polling = quickReads > 3;
      }
      return readUint32.call(timer, offset);
    };
  }

  /** Runs until the chip's clock reads `until` nanoseconds, or until `interrupted`. */
  run(until) {
    const { mcu, flash, spent } = this;
    const { core, clock } = mcu;
    this.interrupted = this.resetRequested;
    while (clock.nanos < until && !this.interrupted) {
      const now = clock.nanos;
      const span = Math.max(1, Math.min(until, clock.nextAlarm?.nanos ?? until) - now);
      if (flash.writing) {
        const nanos = Math.max(1, Math.min(span, flash.writing.end - now));
        spent.flash += nanos;
        clock.tick(nanos);
        if (clock.nanos >= flash.writing.end) flash.finish(clock.nanos);
      } else if (now < this.stalledUntil) {
        clock.tick(Math.max(1, Math.min(span, this.stalledUntil - now)));
      } else if (core.waiting) {
        clock.tick(span);
      } else {
        this.#execute(span);
        spent.awake += clock.nanos - now;
      }
    }
  }

  #execute(span) {
    const { mcu } = this;
    const { core, clock } = mcu;
    const cycleNanos = 1e9 / mcu.clkSys;
    if (core.interruptsUpdated) core.checkForInterrupts();
    core.registers[15] &= ~1;
    const budget = Math.min(MAX_SLICE_CYCLES, Math.ceil(span / cycleNanos)) | 0;
    let cycles = runPlain(core, budget);
    this.#cycles += cycles;
    clock.tick(cycles * cycleNanos);
    if (cycles >= budget || core.interruptsUpdated) return;

    const opcode = mcu.readUint16(core.PC);
    cycles = core.executeInstruction();
    this.#cycles += cycles;
    if (opcode === SEV) core.eventRegistered = true;
    if (opcode === WFI && core.pendingInterrupts & core.enabledInterrupts) core.waiting = false;
    clock.tick(Math.max(cycles * cycleNanos, this.#polling ? 1000 - (clock.nanos % 1000) : 0));
    this.#polling = false;
  }
}
