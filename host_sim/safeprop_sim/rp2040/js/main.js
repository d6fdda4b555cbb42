// Reads one JSON command a line, and answers each with a report. The first line sets up the board.
import { createInterface } from 'node:readline';
import { Board } from './board.js';

// Ctrl-C at a terminal is for the Python process, which then closes this one's input.
process.on('SIGINT', () => {});

let board = null;
for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  if (board) board[message.command](message);
  else board = new Board(message);
  process.stdout.write(`${JSON.stringify(board.report())}\n`);
}
