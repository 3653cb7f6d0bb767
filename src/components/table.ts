import { lengthFor, type NumberArray, resized } from '../spatial/arrays'
import type { ArrayType } from './schema'

export type Layout = Record<string, ArrayType>

/** Plain columns over dense rows. Growth replaces the arrays, so hold the table. */
export type Table<Columns extends Layout> = { count: number } & {
  [Name in keyof Columns]: Columns[Name]['prototype' & keyof Columns[Name]]
}

type Columns = Record<string, NumberArray>

const FIRST_LENGTH = 8

export const createTable = <Columns extends Layout>(layout: Columns) =>
  Object.fromEntries([
    ['count', 0],
    ...Object.entries(layout).map(([name, type]) => [name, new type(FIRST_LENGTH)]),
  ]) as Table<Columns>

/** Appends a row of zeros, and returns it. */
export function addRow(table: { count: number }): number {
  const columns = table as object as Columns
  const row = table.count++
  for (const name in columns) {
    if (name === 'count') continue
    if (row === columns[name].length) columns[name] = resized(columns[name], lengthFor(row, row))
    columns[name][row] = 0
  }
  return row
}

/** The last row takes the place of the one removed. */
export function removeRow(table: { count: number }, row: number): void {
  const columns = table as object as Columns
  const last = --table.count
  for (const name in columns) if (name !== 'count') columns[name][row] = columns[name][last]
}
