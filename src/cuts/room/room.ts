// `cut: 'room'` and `cut: 'storey'` for one camera. `docs/rooms.md` follows a room through this folder.
import { readFeet } from '../../components/target-table'
import type { Cutter, SightHits, TexelBlock } from '../../mask/cutter'
import { HeaderBlock } from '../../mask/header-block'
import { BLOCK_TEXELS, countBlockTexels, TEXEL_SIZE } from '../../mask/hole-texture'
import { HoleField } from '../../mask/layout'
import { LIMITS } from '../../input/limits'
import { dot } from '../../spatial/compass'
import { CLIP_W, clipCoordinate } from '../../spatial/lens'
import { unmapPoint } from '../../survey/rows'
import type { State } from '../../world/state'
import type { View } from '../../world/view'
import { CELL_TEXELS, CELLS_TEXEL, HEADER_TEXELS, HEIGHTS_TEXEL, TONE_TEXEL } from './cutaway/texels'
import { Guests } from './guests'
import { ALL_OF_IT, RoomRule, type Shown } from './room-rule'
import { isTurned, looksAlike, makeScene, NO_SCENE, type Scene } from './scenes'
import { Worker } from './work'

// In a room, a round hole opens only for the body, where something that stays hides it, such as a pillar.
/** The sight rays above this one count, and this many of them must be stopped. The lower ones meet stubs and tables. */
const LOWEST_RAY = 3
const LEAST_RAYS = 2
/** In body heights: that hole's radius, and the height below which it cuts nothing. */
const BODY_HOLE = 0.55
const BODY_HOLE_KEEPS = 0.43

const MOST_HEADER_TEXELS = 1 + 2 * LIMITS.roomsPerCamera * HEADER_TEXELS
/** Two scenes must fit in the texture while one dissolves into the other. */
const MOST_CELLS = (BLOCK_TEXELS - MOST_HEADER_TEXELS) / (2 * CELL_TEXELS)

const point = new Float64Array(3)
const sightTexel = new Float32Array(TEXEL_SIZE)
const header = new Float32Array(HEADER_TEXELS * TEXEL_SIZE)

export class RoomCutter implements Cutter {
  readonly onScreen: RoomRule
  readonly blocks: TexelBlock[] = []
  private readonly guests: Guests
  private readonly headers = new HeaderBlock(MOST_HEADER_TEXELS)
  private readonly worker = new Worker()
  /** `former` dissolves into `current`, by `blend`. `latest` takes its turn when that is done. */
  private former = NO_SCENE
  private current = NO_SCENE
  private latest = NO_SCENE
  private blend = 1
  private duration = 0

  constructor(
    private readonly state: State,
    private readonly view: View,
    private readonly number: number,
  ) {
    this.onScreen = new RoomRule(view.lens)
    this.guests = new Guests(state, view)
  }

  /** A ray whose first hit is cut is clear, since what a cutaway takes has nothing left over it. */
  sift(slot: number, sight: SightHits): void {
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
      if (this.onScreen.strengthAt(point, this.state.targets.layers[slot]) > 0) sight.walledRays &= ~(1 << ray)
      else if (ray >= LOWEST_RAY) upperRays++
    }
    if (this.opennessOf(slot) > 0) sight.needsHole = upperRays >= (this.view.holes.walledIn[slot] ? 1 : LEAST_RAYS)
  }

  find(): void {
    const { guests, worker } = this
    guests.update()
    if (!worker.run() || !(guests.hasChanged || isTurned(this.latest, this.view.lens))) return
    const others = countBlockTexels(this.view, this.number)
    const requests = guests.listRequests(MOST_CELLS * (others > 0 ? 0.4 : 0.9))
    if (requests.length === 0) this.latest = NO_SCENE
    else worker.start(this.makeLatest(requests), requests[0].plan.site.grid)
    worker.run()
  }

  ease(): void {
    const { targets, clock } = this.state
    for (let i = 0; i < this.guests.count; i++)
      if (this.guests.list[i].plan) this.duration = targets.fadeDuration[this.guests.list[i].slot]
    if (this.blend === 1 && this.latest !== this.current) {
      this.blend = +looksAlike(this.current, this.latest, this.view.lens)
      this.former = this.current
      this.current = this.latest
    }
    this.blend = this.duration > 0 ? this.blend + clock.dt / this.duration : 1
    if (this.blend > 1 - 1e-6) {
      this.blend = 1
      this.former = NO_SCENE
    }
  }

  pack(): void {
    const { blocks, headers, former, current, view } = this
    const { shown } = this.onScreen
    const room = BLOCK_TEXELS - MOST_HEADER_TEXELS - countBlockTexels(view, this.number)
    let count = 0
    for (let i = 0, texels = 0; i < current.shown.length + former.shown.length && view.usable; i++) {
      const isCurrent = i < current.shown.length
      const one = isCurrent ? current.shown[i] : former.shown[i - current.shown.length]
      const isKept = (isCurrent ? former : current).shown.includes(one)
      if ((isKept && !isCurrent) || (texels += one.cutaway.count) > room) continue
      one.weight = one.strength * (isKept ? 1 : isCurrent ? this.blend : 1 - this.blend)
      one.follow(view.lens)
      blocks[1 + count] = one.cutaway
      shown[count++] = one
    }
    while (shown.length > count) shown.pop()
    while (blocks.length > (count > 0 ? 1 + count : 0)) blocks.pop()
    if (count === 0) return
    blocks[0] = headers
    this.packHeaders()
    for (let slot = 0; slot < view.holes.count; slot++) this.narrowHole(slot)
  }

  packHole(slot: number, at: number): void {
    const { targets, compass } = this.state
    const { data } = this.view.packed
    const openness = this.opennessOf(slot)
    const kept = targets.level[slot] + BODY_HOLE_KEEPS * targets.bodyHeight[slot] - dot(this.view.lens.eye, compass.up)
    data[at + HoleField.keepBelow] += openness * Math.max(0, kept - data[at + HoleField.keepBelow])
  }

  isBusy(): boolean {
    return (
      this.blend < 1 ||
      this.latest !== this.current ||
      this.worker.isBusy ||
      this.guests.hasChanged ||
      this.guests.isWaiting()
    )
  }

  describe(slot: number): object | undefined {
    const room = this.guests.guestIn(slot)?.rooms[0]
    if (!room) return undefined
    const { carrier, site } = room.plan
    const inWorld = (x: number, y: number, height: number) =>
      unmapPoint(
        carrier.fromWorld,
        [site.left + x, site.bottom + y, site.floor + height].map((cells) => cells * site.grid.cell),
      )
    const [x, y] = room.outlines[0][0]
    const levelOf = (height: number) => dot(Float64Array.from(inWorld(x, y, height)), this.state.compass.up)
    return {
      room: {
        outline: room.outlines[0].map((corner) => inWorld(...corner, 0)),
        floor: levelOf(0),
        top: levelOf(room.top),
      },
    }
  }

  private *makeLatest(requests: Scene['requests']) {
    this.latest = yield* makeScene(this.state, requests, this.view.lens, this.latest)
  }

  /** How far a target's room is open. */
  private opennessOf(slot: number): number {
    const eid = this.state.targets.eid[slot]
    return +isGuestOf(this.current, eid) * this.blend + +isGuestOf(this.former, eid) * (1 - this.blend)
  }

  private narrowHole(slot: number): void {
    const { holes, lens } = this.view
    const openness = this.opennessOf(slot)
    if (openness === 0) return
    holes.shownOpen[slot] = Math.min(1, (holes.shownOpen[slot] + openness) * ALL_OF_IT)
    readFeet(point, this.state.targets, slot)
    for (let axis = 0; axis < 3; axis++) point[axis] -= lens.eye[axis]
    const { bodyHeight, bodyRadius } = this.state.targets
    const size = Math.max(BODY_HOLE * bodyHeight[slot], 2 * bodyRadius[slot])
    const narrow = (size * lens.widthsPerUnit) / Math.abs(clipCoordinate(lens.toClip, CLIP_W, point))
    holes.radius[slot] -= openness * holes.open[slot] * Math.max(0, holes.fullRadius[slot] - narrow)
  }

  private packHeaders(): void {
    const { headers } = this
    const { shown } = this.onScreen
    const { isPerspective, backward } = this.view.lens
    for (let axis = 0; axis < 3; axis++) sightTexel[axis] = isPerspective ? 0 : -backward[axis]
    sightTexel[3] = shown.length
    headers.clear()
    headers.append(sightTexel)
    for (
      let i = 0, firstTexel = 1 + shown.length * HEADER_TEXELS;
      i < shown.length;
      firstTexel += shown[i++].cutaway.count
    ) {
      this.writeHeader(shown[i], firstTexel)
      headers.append(header)
    }
  }

  private writeHeader({ rows, stub, waist, top, weight, layers, tone, cutaway }: Shown, firstTexel: number): void {
    const { lattice, hasRoof } = cutaway.opening
    header.set(rows)
    let at = HEIGHTS_TEXEL * TEXEL_SIZE
    header[at++] = stub
    header[at++] = waist
    header[at++] = top
    header[at] = weight
    at = CELLS_TEXEL * TEXEL_SIZE
    header[at++] = lattice.columns - 1
    header[at++] = lattice.rows - 1
    header[at++] = firstTexel
    header[at] = hasRoof ? layers : -layers
    for (let i = 0; i < 3; i++) header[TONE_TEXEL * TEXEL_SIZE + i] = tone[i]
  }
}

function isGuestOf({ requests }: Scene, eid: number): boolean {
  for (let i = 0; i < requests.length; i++) if (requests[i].eids.includes(eid)) return true
  return false
}
