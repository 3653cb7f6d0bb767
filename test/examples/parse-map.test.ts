import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { MOST_CELLS_A_SIDE, MOST_MAP_BYTES, parseMap } from '../../examples/dungeon/level/parse-map'
import { readMapText } from '../../scripts/lib/map-file'

const ROWS = 'TT@O\nT.GT\nTSWT\n'
const MAP = `type octile\nheight 3\nwidth 4\nmap\n${ROWS}`
const CELLS = [2, 2, 2, 2, 2, 1, 1, 2, 2, 1, 3, 2]

const folder = mkdtempSync(join(tmpdir(), 'map-'))
test.after(() => rmSync(folder, { recursive: true }))

function parse(content) {
  writeFileSync(join(folder, 'level.map'), content)
  return parseMap(readMapText(join(folder, 'level.map')))
}

const SAVED = {
  'as it is': MAP,
  'as plain rows': '####\n#..#\n#.W#',
  'with CRLF': MAP.replaceAll('\n', '\r\n'),
  'with CR': MAP.replaceAll('\n', '\r'),
  'with a byte-order mark': `\ufeff${MAP}`,
  'as UTF-16': Buffer.from(`\ufeff${MAP}`, 'utf16le'),
  'as big-endian UTF-16': Buffer.from(`\ufeff${MAP}`, 'utf16le').swap16(),
  'with trailing spaces': MAP.replaceAll('\n', ' \t\n'),
  'with blank lines at the ends': `\n \n${MAP}\n\n`,
  'with its header in another case and order': `Type Octile\nWIDTH\t4\nHeight  3\nMAP\n${ROWS}`,
  'with short rows': MAP.replace('TT@O', 'T').replace('T.GT', 'T.G'),
}

for (const [name, saved] of Object.entries(SAVED)) {
  test(`a map is read ${name}`, () => {
    const { columns, rows, cells } = parse(saved)
    assert.equal([columns, rows, [...cells]], [4, 3, CELLS])
  })
}

const REFUSED = [
  ['', /^line 1: the file is empty/],
  ['###\n#x#\n', /^line 2: "x" in column 2/],
  ['\n\n#.#\n\n#.#', /^line 4: .*blank line/],
  ['###\n###\n', /^line 2: .*no floor/],
  [MAP.replace('height 3', 'height three'), /^line 2: the height/],
  [MAP.replace('height 3', 'height 4'), /^line 7: the header says 4 rows, but the file has 3/],
  [MAP.replace('height 3', 'height 2'), /^line 7: the header says 2 rows/],
  [MAP.replace('width 4', 'width 3'), /^line 5: the header says 3 columns, but this row has 4/],
  [MAP.replace('TSWT', 'TSWTT'), /^line 7: the header says 4 columns, but this row has 5/],
  ['version 1\n0\tlevel.map\t4\t3\t1\t1\t2\t1\t1\n', /list of trips.*\.map file/],
  [MAP.replace('width 4\n', ''), /^line 3: .*no width/],
  [MAP.replace('map\n', ''), /^line 4: expected/],
  ['type octile', /^line 1: the file ends/],
  [MAP.replace('width 4', 'width 99999'), /^line 3: .*1024/],
  ['.'.repeat(MOST_CELLS_A_SIDE + 1), /^line 1: the row has 1025 cells/],
  ['.\n'.repeat(MOST_CELLS_A_SIDE + 1), /^line 1025: /],
  [Buffer.alloc(MOST_MAP_BYTES + 1, '.'), /8000001 bytes/],
  [Buffer.from(`\x89PNG\r\n\x1a\n\0${'x\n'.repeat(2000)}`, 'latin1'), /^this is no text map/],
  [`<svg>${'\n<g/>'.repeat(2000)}</svg>`, /^this is no text map/],
  ['Some prose.\n'.repeat(2000), /^line 1: "o" in column 2/],
  [Buffer.from(MAP, 'utf16le'), /UTF-16 with a byte-order mark/],
]

test('anything else is refused with its line and its cause', () => {
  for (const [text, message] of REFUSED) assert.throws(() => parse(text), message, String(message))
})

test('the largest map is read', () => {
  assert.is(parse(`${'.'.repeat(MOST_CELLS_A_SIDE)}\n`.repeat(MOST_CELLS_A_SIDE)).cells.length, 1024 * 1024)
})

test.run()
