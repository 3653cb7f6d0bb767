import { $internal, type InternalWorld } from 'bitecs'
import { type CameraComponent, createCameraStore } from '../components/camera'
import { createOccluderStore, type OccluderComponent } from '../components/occluder'
import { createTargetStore, type TargetComponent } from '../components/target'
import { refuse } from '../input/check'
import { isObject, type Vector3 } from '../input/rules'
import { removeBySwap } from '../spatial/arrays'
import { Compass } from '../spatial/compass'
import { Body, type PositionSource } from './body'
import { Clock } from './clock'
import { Hole } from './hole'
import { ObjectFades } from './object-fades'
import { Scene } from './scene'
import { View } from './view'
import { type WarningHandler, Warnings } from './warnings'

export interface OcclusionComponents {
  readonly Occluder: OccluderComponent
  readonly OcclusionTarget: TargetComponent
  readonly Camera: CameraComponent
}

/** A bitecs world that `withOcclusion` has been called on. */
export interface OcclusionWorld {
  readonly occlusion: OcclusionComponents
}

export interface OcclusionOptions<World = object> {
  /** The frame's time step in seconds, for when `RadiusFadeSystem` is given none. */
  deltaSeconds?: (world: World) => number
  /** The game's own positions, read every update for each target that was given no `position`. */
  position?: PositionSource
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
  readonly components: OcclusionComponents
  readonly compass: Compass
  readonly warnings: Warnings
  readonly clock: Clock
  readonly scene: Scene
  readonly fades: ObjectFades
  readonly bodies: Body[] = []
  /** By entity: the index in `bodies`, and in each view's `holes`. */
  readonly bodyIndices = new Map<number, number>()
  readonly views: View[] = []
  readonly unsubscribers: (() => void)[] = []

  /** `registry` is the world's table of components, which `resetWorld` replaces. */
  constructor(
    readonly options: OcclusionOptions<never>,
    readonly registry: unknown,
  ) {
    // bitecs numbers entities from 1.
    const length = (options.capacity ?? DEFAULT_CAPACITY) + 1
    this.components = {
      Occluder: createOccluderStore(length),
      OcclusionTarget: createTargetStore(length),
      Camera: createCameraStore(length),
    }
    this.compass = new Compass(options.up ?? [0, 1, 0])
    this.warnings = new Warnings(options.onWarning ?? ((message) => console.warn(message)))
    this.clock = new Clock(this.warnings)
    this.scene = new Scene(this.components.Occluder, this.warnings)
    this.fades = new ObjectFades(this.components.Occluder)
  }

  findView(eid: number): View | undefined {
    for (let i = 0; i < this.views.length; i++) if (this.views[i].eid === eid) return this.views[i]
    return undefined
  }

  addView(eid: number): void {
    const view = new View(eid, this.compass.up)
    for (const body of this.bodies) view.holes.push(new Hole(body))
    this.views.push(view)
  }

  removeView(view: View): void {
    this.views.splice(this.views.indexOf(view), 1)
    this.warnings.settle(view.subject)
    this.warnings.settle(`the view of ${view.subject}`)
    view.packed.count = view.packed.dropped = 0
  }

  addBody(eid: number): void {
    const body = new Body(eid)
    this.bodyIndices.set(eid, this.bodies.push(body) - 1)
    for (const view of this.views) view.holes.push(new Hole(body))
  }

  removeBody(eid: number): void {
    const index = this.bodyIndices.get(eid)!
    this.bodyIndices.set(this.bodies.at(-1)!.eid, index)
    this.bodyIndices.delete(eid)
    this.warnings.settle(`target ${eid}`)
    removeBySwap(this.bodies, index)
    for (const view of this.views) removeBySwap(view.holes, index)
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

export function holeOf(caller: string, state: State, view: View, target: number): Hole {
  const index = state.bodyIndices.get(target)
  return view.holes[index ?? refuse(caller, 'target', target, 'an entity with the OcclusionTarget component')]
}
