import type { OccluderTraits } from '../components/occluder'
import { Cut } from '../components/target'
import { addCuts, cutsInUse } from '../cuts/cuts'
import { refuse } from '../input/check'
import type { Vector3 } from '../input/rules'
import type { LightSource } from '../mask/paint-light'
import type { Compass } from '../spatial/compass'
import type { Mesh, OccluderMesh } from '../spatial/mesh'
import { type Binding, CAMERA, checkLimit, OCCLUDER, TARGET } from '../world/bindings'
import type { OcclusionCut } from '../world/cut-kind'
import {
  checkTimeStep,
  findState,
  type OcclusionWorld,
  type State,
  slotOfTarget,
  stateOf,
  viewOf,
} from '../world/state'
import { LEAST_PICKED_OPACITY, opacityOfActor, presenceOfActor, surfaceOpacity } from '../world/surface-opacity'
import type { View } from '../world/view'
import type { Warnings } from '../world/warnings'

export { ACTOR_RULES, DEFAULT_ACTOR_FADE } from '../components/actor'
export { CAMERA_RULES } from '../components/camera'
export { AFFINE_MATRIX, TRAIT_RULES } from '../components/occluder'
export { DEFAULT_BODY, TARGET_RULES } from '../components/target'
export { takeCuts } from '../cuts/lean-world'
export { DEFAULT_ROOM_OPTIONS } from '../rooms/options'
export type { Warnings }

const BINDINGS = { occluders: OCCLUDER, targets: TARGET, cameras: CAMERA }
export type Kind = keyof typeof BINDINGS

function hasFadedActor({ holes }: View): boolean {
  for (let slot = 0; slot < holes.count; slot++) if (holes.gone[slot] > 0 || holes.thinned[slot] > 0) return true
  return false
}

/** The little that a back end needs of a world beyond the public API and its frames. */
export class WorldLink {
  readonly warnings: Warnings
  readonly compass: Compass
  readonly up: Float64Array
  private readonly state: State

  constructor(
    caller: string,
    readonly world: OcclusionWorld,
  ) {
    this.state = stateOf(caller, world)
    this.warnings = this.state.warnings
    this.compass = this.state.compass
    this.up = this.compass.up
  }

  /** Where a painted cap gets its tone from. `read` gives sRGB, or nothing for an occluder that is not the back end's. */
  setWallColors(read: (eid: number) => number[] | undefined): void {
    this.state.readWallColor = read
  }

  /** Functions that read a scene into the world. They are called before work that is done outside an update. */
  get sceneFollowers(): Set<() => void> {
    return this.state.sceneFollowers
  }

  /** Where a painted cap gets its light from. */
  setLights(read: LightSource): void {
    this.state.readLights = read
  }

  /** False after `removeOcclusion`, `resetWorld` or `deleteWorld`. */
  isAttached(): boolean {
    return findState(this.world) === this.state
  }

  checkAttached(caller: string): void {
    if (stateOf(caller, this.world) !== this.state)
      refuse(caller, 'the world', this.world, 'one that still has the module')
  }

  checkTimeStep(caller: string, dt: number | undefined): void {
    checkTimeStep(caller, this.state, dt)
  }

  /** Throws if so many more would pass `LIMITS`. */
  checkRoom(caller: string, kind: Kind, adding: number): void {
    checkLimit(caller, this.state, BINDINGS[kind], adding)
  }

  /** Throws what the setter would, in the caller's name. Leave `eid` out for an entity that is yet to be made. */
  checkFields(caller: string, kind: Kind, fields: object, eid = -1): void {
    ;(BINDINGS[kind] as Binding<object>).check(caller, this.state, eid, fields)
  }

  has(kind: Kind, eid: number): boolean {
    return BINDINGS[kind].has(this.state, eid)
  }

  count(kind: Kind): number {
    return BINDINGS[kind].count(this.state)
  }

  /** `index` is below `count('cameras')`. */
  cameraAt(index: number): number {
    return this.state.views[index].eid
  }

  /** Adds an occluder that is no entity, and returns its id. It hides nothing until it is placed. */
  addScenery(traits: OccluderTraits): number {
    return this.state.occluders.addScenery(traits)
  }

  removeScenery(id: number): void {
    OCCLUDER.remove(this.state, id)
  }

  /** A trait that is not given goes back to its default. */
  setSceneryTraits(id: number, traits: OccluderTraits): void {
    this.state.occluders.setSceneryTraits(id, traits)
  }

  /** Returns false, and changes nothing, if the matrix is unusable. */
  placeScenery(id: number, matrix: Float64Array, mesh: OccluderMesh): boolean {
    return this.state.occluders.place(id, matrix, mesh as Mesh)
  }

  /** A quicker `placeScenery` for when the position alone has changed. Returns false if `placeScenery` is needed. */
  shiftScenery(id: number, position: Float64Array): boolean {
    return this.state.occluders.shift(id, position)
  }

  /** No ray meets scenery that is away, and no frame lists it. `placeScenery` also brings it back. */
  setSceneryAway(id: number, isAway: boolean): void {
    this.state.occluders.setAway(id, isAway)
  }

  /** A target that is away has no hole, whatever its fields say. */
  setAway(target: number, isAway: boolean): void {
    this.state.targets.away[slotOfTarget('update', this.state, target)] = +isAway
  }

  addCuts(cuts: readonly OcclusionCut[]): void {
    addCuts(this.state, cuts)
  }

  /** For a target that has a new model: a lower `bodyHeight` is then its real size, and is not taken for a crouch. */
  forgetStandingHeight(target: number): void {
    this.state.targets.firstHeight[slotOfTarget('update', this.state, target)] = 0
  }

  /** For rooms, the target counts as at least this tall. */
  setLeastPersonHeight(target: number, height: number): void {
    this.state.targets.leastPersonHeight[slotOfTarget('update', this.state, target)] = height
  }

  hasRoomCut(target: number): boolean {
    const cut = this.state.components.OcclusionTarget.cut[target]
    return cut === Cut.room || cut === Cut.storey
  }

  /** The cuts of all targets, open or not, as the bits that `maskGlsl` and `opacityShader` take. */
  cutsInUse(): number {
    return cutsInUse(this.state)
  }

  /** Whether more updates will change some cut although nothing moves. */
  isBusy(): boolean {
    return this.state.views.some(({ cutters }) => cutters.some((cutter) => cutter?.isBusy?.()))
  }

  /** The layers on which holes cut an occluder: none for a mode that they do not cut. */
  cutLayersOf(eid: number): number {
    return this.state.occluders.cutLayersOf(eid)
  }

  /** What a whole-object fade leaves of an occluder. */
  opacityOf(eid: number): number {
    return this.state.fades.opacityOf(eid)
  }

  /** Whether any whole-object fade is under way. If none is, the opacity of every occluder and actor is 1. */
  isAnyFading(): boolean {
    return this.state.fades.isAnyRunning() || (this.hasActors() && this.state.views.some(hasFadedActor))
  }

  /** Numbers that change whenever a whole-object fade does. */
  listFadeProgress(): number[] {
    return this.state.fades.listProgress()
  }

  hasActors(): boolean {
    return this.state.occluders.actors.size > 0
  }

  isActor(eid: number): boolean {
    return this.state.occluders.actors.has(eid)
  }

  /** Unlike `actorOpacity` it never throws, since the game may remove an entity between an update and a draw. */
  opacityOfActor(camera: number, eid: number): number {
    const view = this.state.findView(camera)
    return view ? opacityOfActor(this.state, view, eid) : 1
  }

  /** What its ground and its room leave of an actor, whether it is thinned or not. */
  presenceOfActor(camera: number, eid: number): number {
    const view = this.state.findView(camera)
    return view ? presenceOfActor(this.state, view, eid) : 1
  }

  canClickActor(camera: number, eid: number): boolean {
    return this.presenceOfActor(camera, eid) >= LEAST_PICKED_OPACITY
  }

  /** Whether a camera sees at least half of an occluder at a point on it. */
  isDrawnAt(caller: string, camera: number, eid: number, point: Vector3): boolean {
    return surfaceOpacity(this.state, viewOf(caller, this.state, camera), eid, point) >= LEAST_PICKED_OPACITY
  }
}
