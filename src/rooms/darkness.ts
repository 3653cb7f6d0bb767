import type { State } from '../world/state'

/** The rooms that have a darkness of their own. Each is known by a point in the world, which follows its id. */
export interface OwnDarkness {
  readonly rooms: Map<number, { readonly point: Float64Array; readonly darkness: number }>
  /** Increases with each change. */
  version: number
}

const all = new WeakMap<State, OwnDarkness>()

export function ownDarknessOf(state: State): OwnDarkness {
  if (!all.has(state)) all.set(state, { rooms: new Map(), version: 0 })
  return all.get(state)!
}
