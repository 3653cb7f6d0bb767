import { Cell, Grid } from './grid'

export const MOST_CELLS_A_SIDE = 1024
/** The largest map, as UTF-16, with room to spare. */
export const MOST_MAP_BYTES = 8_000_000

const CELLS: Record<string, number> = {
  '.': Cell.floor,
  G: Cell.floor,
  S: Cell.floor,
  '#': Cell.wall,
  T: Cell.wall,
  '@': Cell.wall,
  O: Cell.wall,
  W: Cell.water,
}

interface Line {
  number: number
  text: string
}

function reject(line: number, cause: string): never {
  throw new Error(`line ${line}: ${cause}`)
}

const quote = (text: string) => JSON.stringify(text.length > 30 ? `${text.slice(0, 30)}…` : text)

export function checkMapSize(bytes: number): void {
  if (bytes > MOST_MAP_BYTES)
    throw new Error(`this is no text map: it has ${bytes} bytes, and a map may have ${MOST_MAP_BYTES}.`)
}

/** Control characters that no text has, and that pictures, models and archives are full of. */
// eslint-disable-next-line no-control-regex
const NOT_TEXT = /[\0-\x08\x0e-\x1f]/

/** Reads rows of `#` and `.`, or a `.map` file with its `type`, `height`, `width` and `map` lines. */
export function parseMap(content: string): Grid {
  if (NOT_TEXT.test(content))
    throw new Error(
      'this is no text map. A map is rows of cells such as "#..#", saved as UTF-8, or as UTF-16 with a byte-order mark.',
    )
  if (/^\s*[<{[]/.test(content))
    throw new Error('this is no text map, but markup or JSON. A map is rows of cells such as "#..#".')
  if (/^\s*version\s+[\d.]+\s/i.test(content))
    throw new Error('this is no text map, but a list of trips through one. Open the .map file that it belongs to.')
  const lines = content.split(/\r*\n|\r/).map((text, i) => ({ number: i + 1, text: text.trimEnd() }))
  const filled = lines.slice(
    lines.findIndex(({ text }) => text),
    lines.findLastIndex(({ text }) => text) + 1,
  )
  if (filled.length === 0) reject(1, 'the file is empty.')

  const { rows, width } = /^\s*(type|height|width|map)\b/i.test(filled[0].text)
    ? readHeader(filled)
    : { rows: filled, width: 0 }
  // First, so that text of another kind is not refused for its length.
  const cells = rows.slice(0, MOST_CELLS_A_SIDE).map(readRow)
  if (rows.length > MOST_CELLS_A_SIDE)
    reject(rows[MOST_CELLS_A_SIDE].number, `a map may have ${MOST_CELLS_A_SIDE} rows.`)
  const columns = Math.max(width, ...rows.map(({ text }) => text.length))
  const grid = new Grid(columns, rows.length)
  // What a short row leaves out is rock.
  grid.cells.fill(Cell.wall)
  cells.forEach((ofRow, row) => grid.cells.set(ofRow, row * grid.columns))
  if (!grid.cells.includes(Cell.floor)) reject(rows.at(-1)!.number, 'the map ends here with no floor (.) to stand on.')
  return grid
}

function readHeader(lines: Line[]): { rows: Line[]; width: number } {
  const size: { height?: number; width?: number } = {}
  for (const [i, { number, text }] of lines.entries()) {
    const [word, ...values] = text.trim().toLowerCase().split(/\s+/)
    if (word === 'height' || word === 'width') {
      const value = /^\d+$/.test(values.join(' ')) ? Number(values[0]) : 0
      if (value < 1 || value > MOST_CELLS_A_SIDE) {
        reject(
          number,
          `the ${word} must be a whole number from 1 to ${MOST_CELLS_A_SIDE}, but the line is ${quote(text)}.`,
        )
      }
      size[word] = value
    } else if (word === 'map' && values.length === 0) {
      const { height, width } = size
      if (!height || !width) reject(number, `the header ends with no ${height ? 'width' : 'height'}.`)
      const rows = lines.slice(i + 1)
      // First, so that a blank or bad row is named as such and not as a wrong count.
      rows.forEach(readRow)
      if (rows.length !== height) {
        reject(
          (rows[height] ?? lines.at(-1)).number,
          `the header says ${height} rows, but the file has ${rows.length}.`,
        )
      }
      const wide = rows.find((row) => row.text.length > width)
      if (wide) reject(wide.number, `the header says ${width} columns, but this row has ${wide.text.length}.`)
      return { rows, width }
    } else if (word !== 'type' && word !== '') {
      reject(number, `expected type, height, width or map, but found ${quote(text)}.`)
    }
  }
  return reject(lines.at(-1)!.number, 'the file ends before the line "map".')
}

function readRow({ number, text }: Line): number[] {
  if (!text) reject(number, 'there is a blank line inside the map.')
  if (text.length > MOST_CELLS_A_SIDE)
    reject(number, `the row has ${text.length} cells, and may have ${MOST_CELLS_A_SIDE}.`)
  return [...text].map(
    (character, column) =>
      CELLS[character] ??
      reject(
        number,
        `${quote(character)} in column ${column + 1} is no cell. Use . G S for floor, # T @ O for wall, W for water.`,
      ),
  )
}
