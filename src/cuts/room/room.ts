// `cut: 'room'` and `cut: 'storey'` for one camera. `docs/architecture.md` follows a room through this folder.
import { Cut } from '../../components/target'
import { readFeet } from '../../components/target-table'
import { LIMITS } from '../../input/limits'
import type { Cutter, SightHits, TexelBlock } from '../../mask/cutter'
import { HeaderBlock } from '../../mask/header-block'
import { BLOCK_TEXELS, countBlockTexels, TEXEL_SIZE } from '../../mask/hole-texture'
import { FOLIAGE_MARK, HoleField } from '../../mask/layout'
import { LIGHT_TEXELS } from '../../mask/paint-light'
import { describeRoom } from '../../rooms/outline'
import { BODY_HOLE, BODY_HOLE_KEEPS, PERSON } from '../../rooms/proportions'
import { dot } from '../../spatial/compass'
import { CLIP_W, clipCoordinate } from '../../spatial/lens'
import type { CutKind, OcclusionCut } from '../../world/cut-kind'
import type { State } from '../../world/state'
import type { View } from '../../world/view'
import { writeHeaders } from './headers'
import { chooseHeights, type Layout, NO_LAYOUT } from './layout'
import { LayoutMaker } from './layout-maker'
import { isDarknessSettled, updateDarkness } from './lighting'
import { ROUND_UP, RoomRule } from './room-rule'
import { FIRST_HEADER, HEADER_TEXELS } from './texels'
import { ROOM_SHADER } from './room-shader'

// In a room, a round hole opens only for the body, where something that stays hides it, such as a pillar.
/** Sight rays count from this one up, because lower ones hit stubs and tables. At least `LEAST_RAYS` must be stopped. */
const LOWEST_RAY = 3
const LEAST_RAYS = 2

const MOST_TEXELS = BLOCK_TEXELS - FIRST_HEADER - 2 * LIMITS.roomsPerCamera * HEADER_TEXELS
/** Two layouts must fit in the texture while one dissolves into the other. With another cut in it, they get this share. */
const SHARE_BESIDE_OTHERS = 0.45

const fade = { step: 0.5 }
const point = new Float64Array(3)
const lights = new Float32Array(LIGHT_TEXELS * TEXEL_SIZE)

class RoomCutter implements Cutter {
  readonly onScreen: RoomRule
  readonly blocks: TexelBlock[] = []
  private readonly maker: LayoutMaker
  private readonly headers = new HeaderBlock(0)
  /** `former` dissolves into `current`, by `blend`. The maker's latest layout waits until that is done. */
  private former = NO_LAYOUT
  private current = NO_LAYOUT
  private blend = 1
  private duration = 0
  /** The last position of the first target that is in a room. */
  private readonly focus = new Float64Array(3)

  constructor(
    private readonly state: State,
    private readonly view: View,
    private readonly number: number,
  ) {
    this.onScreen = new RoomRule(view.lens)
    this.maker = new LayoutMaker(state, view)
  }

  /** A ray whose first hit is cut is clear, because a cutaway also removes everything above that hit. */
  filterHits(slot: number, sight: SightHits): void {
    const { shown } = this.onScreen
    if (shown.length === 0) return
    const { rays, hits } = sight
    for (let i = 0; i < shown.length; i++) shown[i].follow(this.view.lens)
    let upperRays = 0
    for (let ray = 0; sight.walledRays >> ray !== 0; ray++) {
      if (!(sight.walledRays & (1 << ray))) continue
      for (let axis = 0; axis < 3; axis++) {
        const offset = rays.offsets[ray * 3 + axis]
        point[axis] = rays.centre[axis] - this.view.lens.eye[axis] + offset
        point[axis] += hits.distances[ray] * (rays.apex[axis] - rays.converging * offset)
      }
      const layers = this.state.targets.layers[slot] + (sight.leafRays & (1 << ray) ? FOLIAGE_MARK : 0)
      if (this.onScreen.strengthAt(point, layers) > 0) sight.walledRays &= ~(1 << ray)
      else if (ray >= LOWEST_RAY) upperRays++
    }
    if (this.opennessOf(slot) > 0) sight.needsHole = upperRays >= (this.view.holes.walledIn[slot] ? 1 : LEAST_RAYS)
  }

  find(): void {
    const share = countBlockTexels(this.view, this.number) > 0 ? SHARE_BESIDE_OTHERS : 1
    this.maker.update((share * MOST_TEXELS) >> 1)
  }

  skipDissolve(): void {
    this.former = NO_LAYOUT
    this.current = this.maker.latest
    this.blend = 1
    this.ease()
    this.pack()
  }

  ease(): void {
    const { state, maker } = this
    const { requests, latest } = maker
    for (let i = 0; i < requests.count; i++)
      if (requests.list[i].plan) this.duration = state.targets.fadeDuration[requests.list[i].slot]
    if (this.blend === 1 && latest !== this.current) {
      this.blend = +hasSameCutaways(this.current, latest)
      this.former = this.current
      this.current = latest
    }
    fade.step = this.duration > 0 ? state.clock.dt / this.duration : 1
    this.blend += fade.step
    if (this.blend > 1 - 1e-6) {
      this.blend = 1
      this.former = NO_LAYOUT
    }
    const { former, current } = this
    for (let i = 0; i < current.shown.length; i++) updateDarkness(state, current.shown[i], requests, fade, false)
    for (let i = 0; i < former.shown.length; i++)
      if (!current.shown.includes(former.shown[i])) updateDarkness(state, former.shown[i], requests, fade, true)
  }

  pack(): void {
    const { blocks, former, current, view } = this
    const { shown } = this.onScreen
    let texelsLeft = MOST_TEXELS - countBlockTexels(view, this.number)
    let count = 0
    for (let i = 0; i < current.shown.length + former.shown.length && view.usable; i++) {
      const isCurrent = i < current.shown.length
      const one = isCurrent ? current.shown[i] : former.shown[i - current.shown.length]
      const isInBoth = (isCurrent ? former : current).shown.includes(one)
      if ((isInBoth && !isCurrent) || (texelsLeft -= one.cutaway.count + one.cutaway.plan.rooms.length) < 0) continue
      one.weight = one.strength * (isInBoth ? 1 : isCurrent ? this.blend : 1 - this.blend)
      one.follow(view.lens)
      blocks[1 + count] = one.cutaway
      shown[count++] = one
    }
    while (shown.length > count) shown.pop()
    while (blocks.length > (count > 0 ? 1 + count : 0)) blocks.pop()
    if (count > 0) writeHeaders((blocks[0] = this.headers), shown, this.readLights(), view.lens)
    for (let slot = 0; slot < view.holes.count; slot++) this.narrowHole(slot)
  }

  packHole(slot: number, at: number): void {
    const { targets, compass } = this.state
    const { data } = this.view.packed
    const keeps = (BODY_HOLE_KEEPS / PERSON) * targets.bodyHeight[slot]
    const kept = targets.level[slot] + keeps - dot(this.view.lens.eye, compass.up)
    data[at + HoleField.keepBelow] += this.opennessOf(slot) * Math.max(0, kept - data[at + HoleField.keepBelow])
  }

  isBusy(): boolean {
    return (
      this.blend < 1 ||
      this.maker.latest !== this.current ||
      this.maker.isBusy ||
      !this.current.shown.every(isDarknessSettled)
    )
  }

  describe(slot: number): object | undefined {
    const request = this.maker.requests.of(slot)
    if (!request?.plan) return undefined
    const { plan, rooms } = request
    return { room: describeRoom(this.state, plan.site, plan, rooms[0], chooseHeights(this.state, plan, [request]).top) }
  }

  private readLights(): Float32Array {
    const { state, focus } = this
    const { list, count } = this.maker.requests
    for (let i = count - 1; i >= 0; i--) if (list[i].plan) readFeet(focus, state.targets, list[i].slot)
    state.readLights?.(lights.fill(0), this.view.lens.eye, focus)
    return lights
  }

  /** How far a target's room is open. */
  private opennessOf(slot: number): number {
    const eid = this.state.targets.eid[slot]
    return +hasTarget(this.current, eid) * this.blend + +hasTarget(this.former, eid) * (1 - this.blend)
  }

  /** The hole is also narrow while the room is still being found, or it would show who is in the next room. */
  private narrowHole(slot: number): void {
    const { holes, lens } = this.view
    const openness = this.opennessOf(slot)
    const request = this.maker.requests.of(slot)
    const isComing = request?.plan !== undefined || (request?.target.isWaiting && request.target.storey.isCovered)
    const { teleported, fadeDuration } = this.state.targets
    const share = fadeDuration[slot] > 0 ? this.state.clock.dt / fadeDuration[slot] : 1
    const step = holes.open[slot] <= ROUND_UP * share || teleported[slot] ? 1 : share
    holes.narrowed[slot] = Math.max(openness, Math.min(1, holes.narrowed[slot] + (isComing ? step : -step)))
    if (holes.narrowed[slot] === 0) return
    holes.shownOpen[slot] = Math.min(1, (holes.shownOpen[slot] + openness) * ROUND_UP)
    readFeet(point, this.state.targets, slot)
    for (let axis = 0; axis < 3; axis++) point[axis] -= lens.eye[axis]
    const { bodyHeight, bodyRadius } = this.state.targets
    const size = Math.max((BODY_HOLE / PERSON) * bodyHeight[slot], 2 * bodyRadius[slot])
    const narrow = (size * lens.widthsPerUnit) / Math.abs(clipCoordinate(lens.toClip, CLIP_W, point))
    holes.radius[slot] -= holes.narrowed[slot] * holes.open[slot] * Math.max(0, holes.fullRadius[slot] - narrow)
  }
}

function hasTarget({ parts }: Layout, eid: number): boolean {
  for (let i = 0; i < parts.length; i++) if (parts[i].eids.includes(eid)) return true
  return false
}

const hasSameCutaways = (a: Layout, b: Layout) =>
  a.shown.length === b.shown.length && a.shown.every((shown) => b.shown.includes(shown))

const kind: CutKind = {
  name: 'room',
  number: 2,
  serves: [Cut.room, Cut.storey],
  Cutter: RoomCutter,
  shader: ROOM_SHADER,
}

/** Pass this in the `cuts` option of a lean world, to enable `cut: 'room'` and `cut: 'storey'`. */
export const roomCut: OcclusionCut = kind
