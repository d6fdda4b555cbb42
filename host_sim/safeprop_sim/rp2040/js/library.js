// rp2040js lives where `python -m dev.emulator_setup` put it, which is not beside this file.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const folder = process.env.SAFEPROP_EMULATOR;

export const { BasePeripheral, GPIOPinState, RP2040, USBCDC } = createRequire(
  join(folder, 'package.json'),
)('rp2040js');
export const BOOT_ROM = readFileSync(join(folder, 'bootrom.bin'));
