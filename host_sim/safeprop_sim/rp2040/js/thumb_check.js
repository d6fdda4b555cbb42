// Runs every 16-bit opcode on the quick path and on rp2040js, from seeded states, and prints
// how many runs it compared and the opcodes on which they differ.
import { RP2040 } from './library.js';
import { randomWords } from './random.js';
import { runPlain, share } from './thumb.js';

const CODE = 0x20008000;
const BLX_LR = 0x47f0; // rp2040js overwrites LR before it reads it
const DATA = 0x20001000;
const EDGES = [0, 1, 4, 31, 32, 0x7fffffff, 0x80000000, 0xffffffff, DATA, DATA + 0x41, DATA + 0x82];
const next = randomWords(1);
const quick = new RP2040();
const plain = new RP2040();
share(quick, 0x200000);
quick.flash.fill(0xff);
for (let i = 0; i < quick.sram.length; i++) quick.sram[i] = plain.sram[i] = next();

const [quickData, plainData] = [quick, plain].map(({ sram }) => sram.subarray(0xf00, 0x1600));
const alike = () =>
  quick.core.APSR === plain.core.APSR &&
  quick.core.registers.every((value, i) => value === plain.core.registers[i]) &&
  Buffer.compare(quickData, plainData) === 0;

// A random value is kept clear of the memories' windows, whose unused ends read differently.
const anyValue = () =>
  next() % 4 ? EDGES[next() % EDGES.length] : (next() | 0xc00000) & ~0x300000;

let compared = 0;
const differing = new Set();
for (let opcode = 0; opcode < 0x10000; opcode++) {
  if (opcode === BLX_LR) continue;
  for (let round = 0; round < 6; round++) {
    const values = Array.from({ length: 13 }, anyValue);
    const flags = next();
    const second = next() | 0xf800;
    for (const { core, sramView } of [quick, plain]) {
      core.registers.set([...values, DATA, CODE + 1, CODE]);
      core.APSR = flags;
      sramView.setUint16(CODE & 0xfffff, opcode, true);
      sramView.setUint16((CODE & 0xfffff) + 2, second, true);
    }
    const cycles = runPlain(quick.core, 1);
    if (!cycles) continue;
    compared++;
    if (cycles !== plain.core.executeInstruction() || !alike()) {
      differing.add(opcode.toString(16));
      quickData.set(plainData);
    }
  }
}
console.log(JSON.stringify({ compared, differing: [...differing] }));
