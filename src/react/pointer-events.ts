// Lets fiber's pointer events pass through holes and faded objects.
import type { FilterFunction } from '@react-three/fiber'
import type { Intersection, Raycaster } from 'three'
import type { Declarations } from './declarations'
import { drawnBy, type Store } from './fiber-insides'

function passThroughHoles(hits: Intersection[], { occlusion, camera }: Declarations, raycaster: Raycaster) {
  if (!camera) return hits
  const isDrawn = (hit: Intersection) =>
    occlusion.filterHits([{ ...hit, object: drawnBy(hit.object) }], camera).length > 0
  const kept = hits.filter(isDrawn)
  for (const { object, instanceId } of hits.filter((hit) => !kept.includes(hit))) {
    // fiber keeps only the nearest hit on an object, but the floor behind a wall may be part of the same mesh.
    const behind = raycaster.intersectObject(object, false).find((hit) => hit.instanceId === instanceId && isDrawn(hit))
    if (!behind) continue
    const further = kept.findIndex(({ distance }) => distance > behind.distance)
    kept.splice(further < 0 ? kept.length : further, 0, behind)
  }
  return kept
}

type HitFilter = (hits: Intersection[]) => Intersection[]

/** A canvas has one filter, so all of its `<Occlusion>`s share one. */
const hitFiltersOf = new WeakMap<Store, Set<HitFilter>>()
/** By each filter made here, the game's own that it stands in front of. */
const gameFilterOf = new WeakMap<FilterFunction, FilterFunction | undefined>()

/** `root` is the store of the canvas, and `raycaster` that of the scene. Returns the function that undoes it. */
export function filterPointerEvents(root: Store, declarations: Declarations, raycaster: Raycaster): () => void {
  const hitFilters = hitFiltersOf.get(root) ?? new Set()
  const hitFilter: HitFilter = (hits) => passThroughHoles(hits, declarations, raycaster)
  hitFiltersOf.set(root, hitFilters.add(hitFilter))

  function install(): void {
    const { events, setEvents } = root.getState()
    const gameFilter = events.filter
    if (gameFilter && gameFilterOf.has(gameFilter)) return
    const filter: FilterFunction = (hits, state) => {
      for (const each of hitFilters) hits = each(hits)
      return gameFilter ? gameFilter(hits, state) : hits
    }
    gameFilterOf.set(filter, gameFilter)
    setEvents({ filter })
  }

  install()
  // The game may set a filter later, as in `onCreated`.
  const stopWatching = root.subscribe(install)
  return () => {
    stopWatching()
    hitFilters.delete(hitFilter)
    const { events, setEvents } = root.getState()
    if (hitFilters.size === 0 && events.filter) setEvents({ filter: gameFilterOf.get(events.filter) })
  }
}
