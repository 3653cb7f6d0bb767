// A room is a space that is wide enough to stand in, and that walls close in for the most part.
import { BODY, CEILING_DEPTH, HEAD, KNEE, THICKEST_WALL } from '../measures'
import { Drawing } from '../shape/drawing'
import { Lattice } from '../shape/lattice'
import { boxOf, edgesOf, lengthBetween, type Outline } from '../shape/outline'

import { findPatches } from '../shape/solids'
import type { Work } from '../work'
import { outlineOf, traceBorders } from './borders'
import type { Building } from './building'
import type { Plan } from './plan'
import { quantile } from './quantile'
import { SITE, SITE_SIDE } from './site'
import type { Space } from './spaces'
import { BY_WALL, WIDEST_POST } from './walls'

const NARROWEST_ROOM = 0.45 * BODY
/** The share of its border that must be wall. Without a roof it is more, or every gap between houses would be a room. */
const LEAST_WALLED = 0.45
const LEAST_WALLED_ROOFLESS = 0.7

/** Of its border. A long gallery may leave the site at both ends. What leaves it along more is the open air. */
const MOST_CUT_OFF = 12 * BODY

/** A wide space is inside something if this share of the faces round it look away from it. */
const MOSTLY_BEHIND = 0.8

export interface Room {
  readonly plan: Plan
  /** Of its space. */
  readonly number: number
  readonly outlines: readonly Outline[]
  readonly hasRoof: boolean
  /** Over the floor: where its walls are cut, or with no roof, just over where they end. */
  readonly top: number
  /** Whether its roof slopes down past the height of the plan's section. Its floor then runs on outside its outline. */
  readonly isAttic: boolean
  /** Only with a roof, and only once it has been asked for. */
  building?: Building
}

/** Where blocks overlap, many faces inside a wall look inward, so a narrow space needs fewer votes. */
const isInWall = ({ clearance, behind, before }: Space) =>
  2 * clearance < NARROWEST_ROOM || (2 * clearance < WIDEST_POST && 2 * behind >= before)

const isInsideOut = ({ behind, before }: Space) => behind >= MOSTLY_BEHIND * (behind + before)

/** Whether a space is the inside of a wall or of a rock, if it is no room. */
export const isSolid = (space: Space) => isInWall(space) || isInsideOut(space)

export function* findRoom(plan: Plan, number: number): Work<Room | null> {
  const space = plan.spaces.list[number]
  const walledShare = space.walled / (space.walled + space.open + space.cutOff)
  if (isInWall(space) || walledShare < LEAST_WALLED || space.cutOff > MOST_CUT_OFF) return null

  const { overall, wallTops } = yield* measureOverhead(plan, number)
  const hasRoof = overall.length > space.nodes / 2
  if (!hasRoof && (walledShare < LEAST_WALLED_ROOFLESS || space.cutOff > 0)) return null

  const borders = yield* traceBorders(plan, space.box, (other) => other === number)
  if (isInsideOut(space) && !(yield* hasDoorway(plan, number, borders[0]))) return null
  const isPost = (border: Outline) => {
    const [left, bottom, right, top] = boxOf([border])
    return Math.max(right - left, top - bottom) < WIDEST_POST
  }
  const outlines = borders.filter((border, i) => i === 0 || !isPost(border)).map(outlineOf)
  yield 20 * (space.walled + space.open) + 5 * overall.length
  const top = hasRoof
    ? yield* findTop(plan, outlines, overall)
    : quantile([...wallTops, plan.wallHeight], 0.5) + CEILING_DEPTH
  const isAttic = hasRoof && top < plan.wallHeight && quantile(overall, 0.5) > top + 3 * CEILING_DEPTH
  return { plan, number, outlines, hasRoof, isAttic, top: Math.max(HEAD, top) }
}

/** Lists the heights of what is overhead: in a space, and in the walls round it. */
function* measureOverhead({ site, spaces, walls }: Plan, number: number) {
  const [overall, wallTops]: number[][] = [[], []]
  const [left, bottom, right, top] = spaces.list[number].box
  for (let y = bottom - 1; y <= top + 1; y++) {
    for (let node = y * SITE_SIDE + left - 1; node <= y * SITE_SIDE + right + 1; node++) {
      const isOwn = spaces.numbers[node] === number
      if (!isOwn && walls.sides[node] <= 0) continue
      if (!site.knows(node)) yield* site.read(node)
      const height = site.overhead[node]
      if (height === Infinity) continue
      ;(isOwn ? overall : wallTops).push(height)
    }
    yield right - left
  }
  return { overall, wallTops }
}

/** Just under a flat ceiling, whatever galleries there are below it. Under a pitched roof, just under the eaves. */
function* findTop({ site }: Plan, outlines: readonly Outline[], overall: number[]): Work<number> {
  const usual = quantile(overall, 0.5)
  const isFlat = overall.filter((height) => Math.abs(height - usual) < CEILING_DEPTH / 2).length > overall.length / 3
  if (isFlat) return usual - CEILING_DEPTH

  // The eaves are measured a little way in, clear of cornices and of the arches over windows.
  const eaves = outlines.flatMap(edgesOf).flatMap(([a, b]) => {
    const length = lengthBetween(a, b)
    const [x, y] = [(b[0] - a[0]) / length, (b[1] - a[1]) / length]
    const nodeAt = (along: number) => SITE.nodeNear(a[0] + along * x - BY_WALL * y, a[1] + along * y + BY_WALL * x)
    return Array.from({ length: Math.ceil(length) }, (_, along) => site.overhead[nodeAt(along)])
  })
  yield 4 * eaves.length
  return Math.min(usual, quantile(eaves, 0.3) - CEILING_DEPTH) - CEILING_DEPTH
}

/** Tells a house of outward faces from a shut shell, which has no gap at the knee, and from a crown, which is all gap. */
function* hasDoorway(plan: Plan, number: number, border: Outline): Work<boolean> {
  const lattice = Lattice.over(boxOf([border], THICKEST_WALL), 1)
  const { columns, size } = lattice
  const knees = new Drawing(lattice, BY_WALL)
  yield* plan.sectionAt(KNEE).drawOn(knees)
  const gaps = border.filter(([x, y]) => knees.distances[lattice.nodeNear(x, y)] > 1.2).length

  const { patches } = yield* findPatches(knees)
  const outside = [0, columns - 1, size - columns, size - 1].map((corner) => patches[corner])
  const isOpenAir = (patch: number, node: number) =>
    outside.includes(patch) &&
    plan.spaces.numbers[SITE.nodeNear(lattice.xOf(node % columns), lattice.yOf(Math.floor(node / columns)))] === number
  yield size
  return gaps < border.length / 4 && patches.filter(isOpenAir).length > plan.spaces.list[number].nodes / 2
}
