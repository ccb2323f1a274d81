// Prints engine/core/src/joining.inc, from the Unicode data of the Node that runs it.

const END = 0x20000;
const segmenter = new Intl.Segmenter("en");
/** The first test is for Hangul's vowels and final consonants, which join only Hangul. */
const joins = (character) =>
  /[\u1160-\u11ff\ud7b0-\ud7ff]/.test(character) ||
  [...segmenter.segment(`a${character}`)].length === 1;

const runs = [0];
for (let code = 0; code < END; code++) {
  const character = String.fromCodePoint(code);
  // An unassigned code point stays in the current run, which keeps the table short.
  const inJoiningRun = runs.length % 2 === 0;
  if (!/\p{Cn}/u.test(character) && joins(character) !== inJoiningRun) runs.push(0);
  runs[runs.length - 1]++;
}

console.log(`// Made by scripts/joining_table.mjs, from Unicode ${process.versions.unicode}.`);
console.log(`${runs.join(", ")},`.replace(/(.{1,100})( |$)/g, "$1\n").trimEnd());
