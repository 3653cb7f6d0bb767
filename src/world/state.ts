import { $internal, type InternalWorld } from 'bitecs'
import { ACTOR_SCHEMA, type ActorComponent } from '../components/actor'
import { type CameraComponent, type CameraStore, createCameraStore } from '../components/camera'
import { OCCLUDER_SCHEMA, type OccluderComponent } from '../components/occluder'
import { addRow, createTable, removeRow } from '../components/table'
import { Cut, TARGET_SCHEMA, type TargetComponent } from '../components/target'
import { TARGET_LAYOUT } from '../components/target-table'
import { refuse } from '../input/check'
import { isObject, type Vector3 } from '../input/rules'
import type { LightSource } from '../mask/paint-light'
import { Compass } from '../spatial/compass'
import { Clock } from './clock'
import type { CutKind } from './cut-kind'
import { ObjectFades } from './object-fades'
import { OccluderIndex, type TransformSource } from './occluder-index'
import { View } from './view'
import { type WarningHandler, Warnings } from './warnings'

export interface OcclusionComponents {
  readonly Occluder: OccluderComponent
  readonly OcclusionTarget: TargetComponent
  readonly Camera: CameraComponent
  readonly Actor: ActorComponent
}

/** A bitecs world that `withOcclusion` has been called on. */
export interface OcclusionWorld {
  readonly occlusion: OcclusionComponents
}

/** The game's own positions: a component with `x`, `y` and `z` arrays, or a function that writes three numbers. */
export type PositionSource =
  | { readonly x: ArrayLike<number>; readonly y: ArrayLike<number>; readonly z: ArrayLike<number> }
  | ((out: Float64Array, eid: number) => void)

export interface OcclusionOptions<World = object> {
  /** The frame's time step in seconds, for when `RadiusFadeSystem` is given none. */
  deltaSeconds?: (world: World) => number
  /** The game's own positions, read every update for each target that was given no `position`. */
  position?: PositionSource
  /**
   * The game's own world matrices, for each occluder that was given no placement: read when it is added or refreshed,
   * and in each update if it is `dynamic`.
   */
  transform?: TransformSource
  /** Entities to make room for at once. Without it the arrays start small and grow. */
  capacity?: number
  /** Default `[0, 1, 0]`. */
  up?: Vector3
  /** Hears of bad data met during a frame. Default `console.warn`. */
  onWarning?: WarningHandler
}

const DEFAULT_CAPACITY = 64

/** All that the module keeps for one world. */
export class State {
  readonly components: OcclusionComponents & { readonly Camera: CameraStore }
  readonly compass: Compass
  readonly warnings: Warnings
  readonly clock: Clock
  readonly occluders: OccluderIndex
  readonly fades: ObjectFades
  readonly targets = createTable(TARGET_LAYOUT)
  /** By entity: its row in `targets`, and in each view's `holes`. */
  readonly targetSlots = new Map<number, number>()
  readonly views: View[] = []
  /** By number: the cuts that it has been given. By the value of a target's `cut`: that cut's bit, or 0 if it is missing. */
  readonly cuts: (CutKind | undefined)[] = []
  readonly cutBits = new Uint8Array(Object.keys(Cut).length)
  /** Made when a cut first asks for it, so that a game with the round hole alone does not bundle it. */
  survey: { update(): void } | undefined
  readonly unsubscribers: (() => void)[] = []
  /** Adapters' functions that bring the world in step with their scenes, for work that is done outside an update. */
  readonly sceneFollowers = new Set<() => void>()
  /** An occluder's colour in sRGB, from an adapter that knows it better than the component does. */
  readWallColor: ((eid: number) => number[] | undefined) | undefined
  /** The light on painted caps, from the same. */
  readLights: LightSource | undefined

  /** `registry` is the world's table of components, which `resetWorld` replaces. */
  constructor(
    readonly options: OcclusionOptions<never>,
    readonly registry: unknown,
  ) {
    // bitecs numbers entities from 1.
    const length = (options.capacity ?? DEFAULT_CAPACITY) + 1
    this.components = {
      Occluder: OCCLUDER_SCHEMA.createStore(length),
      OcclusionTarget: TARGET_SCHEMA.createStore(length),
      Camera: createCameraStore(length),
      Actor: ACTOR_SCHEMA.createStore(length),
    }
    this.compass = new Compass(options.up ?? [0, 1, 0])
    this.warnings = new Warnings(options.onWarning ?? ((message) => console.warn(message)))
    this.clock = new Clock(this.warnings)
    this.occluders = new OccluderIndex(this.components.Occluder, this.warnings, options.transform)
    this.fades = new ObjectFades(this.occluders, this.compass.up)
  }

  findView(eid: number): View | undefined {
    for (let i = 0; i < this.views.length; i++) if (this.views[i].eid === eid) return this.views[i]
    return undefined
  }

  addView(eid: number): void {
    this.views.push(new View(eid, this.compass, this.targets))
  }

  removeView(view: View): void {
    this.views.splice(this.views.indexOf(view), 1)
    for (const subject of view.subjects) this.warnings.settle(subject)
    view.packed.count = view.packed.dropped = 0
    Object.assign(view.results, { count: 0 })
  }

  addTarget(eid: number): void {
    this.occluders.noteRole(eid)
    const slot = addRow(this.targets)
    this.targets.eid[slot] = eid
    this.targets.isActor[slot] = +this.occluders.actors.has(eid)
    this.targetSlots.set(eid, slot)
    for (const view of this.views) view.addHole()
  }

  markActor(eid: number, isActor: boolean): void {
    this.occluders.actors[isActor ? 'add' : 'delete'](eid)
    this.occluders.touch(eid)
    this.warnings.settle(`actor ${eid}`)
    const slot = this.targetSlots.get(eid)
    if (slot === undefined) return
    this.targets.isActor[slot] = +isActor
    for (const { holes } of this.views) holes.gone[slot] = holes.thinned[slot] = holes.wasJudged[slot] = 0
  }

  removeTarget(eid: number): void {
    const { targets, targetSlots } = this
    const slot = targetSlots.get(eid)!
    removeRow(targets, slot)
    targetSlots.set(targets.eid[slot], slot)
    targetSlots.delete(eid)
    this.occluders.noteRole(eid)
    this.warnings.settle(`target ${eid}`)
    for (const view of this.views) view.removeHole(slot)
  }
}

export const states = new WeakMap<object, State>()

/** bitecs's own record of a world, if it is one. */
export const internalsOf = (world: unknown) =>
  isObject(world)
    ? ((world as object as InternalWorld)[$internal] as InternalWorld[typeof $internal] | undefined)
    : undefined

/** `undefined` unless the module is on the world. */
export function findState(world: OcclusionWorld): State | undefined {
  const state = states.get(world)
  return state?.registry === internalsOf(world)?.componentMap ? state : undefined
}

export function stateOf(caller: string, world: OcclusionWorld): State {
  const state = findState(world)
  if (state) return state
  const since = states.has(world) ? ' since its last resetWorld' : ''
  refuse(caller, 'world', world, `a world that withOcclusion was called on${since}`)
}

export function checkTimeStep(caller: string, state: State, dt: number | undefined): void {
  if (dt === undefined ? !state.options.deltaSeconds : typeof dt !== 'number') {
    refuse(caller, 'dt', dt, 'a number of seconds, unless withOcclusion was given the deltaSeconds option')
  }
}

/** The camera as of the last update. One that no update has met yet is read now. */
export function viewOf(caller: string, state: State, camera: number): View {
  const view = state.findView(camera) ?? refuse(caller, 'camera', camera, 'an entity with the Camera component')
  if (!view.wasRead) view.read(state.components.Camera, state.warnings)
  return view
}

export const slotOfTarget = (caller: string, state: State, target: number): number =>
  state.targetSlots.get(target) ?? refuse(caller, 'target', target, 'an entity with the OcclusionTarget component')
