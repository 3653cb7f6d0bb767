import { parseNumbers } from '../../common/address'
import type { Spot } from '../level/grid'

/** The hero's place in an address, `at=x,z`. */
export function readPlace(query: URLSearchParams): Spot | undefined {
  return parseNumbers(query.get('at') ?? '', 2) as Spot | undefined
}

export function writePlace(query: URLSearchParams, spot: Spot): void {
  query.set('at', spot.map(shorten).join(','))
}

/** Rounds toward the middle of the cell, which can never put the hero in a wall. */
function shorten(coordinate: number): number {
  const nearest = +coordinate.toFixed(2)
  const outward = Math.sign(coordinate - Math.floor(coordinate) - 0.5)
  return (nearest - coordinate) * outward > 0 ? +(nearest - outward * 0.01).toFixed(2) : nearest
}
