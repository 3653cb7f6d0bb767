import { addEntity, createWorld, removeEntity } from 'bitecs'
import { setRoomOptions, setTarget, withOcclusion } from 'bitecs-occlusion-mask'
import { createRandom } from '../../common/random'
import type { Spot } from '../level/grid'
import type { Level } from '../level/level'
import { type Actor, BODY, type Role } from './actor'
import { buildLevel } from './build-level'
import { Exploration } from './exploration'
import { createPathfinder } from './paths'

const SPEEDS: Record<Role, number> = { hero: 3.6, companion: 3.4, villager: 1.5, enemy: 1.4, chest: 0 }
/** How many of the cells nearest the hero a newcomer to the crowd may appear on. */
const CROWD_CELLS = 600

/** One level being played: the bitecs world and all who are in it. */
export class Game {
  readonly actors = new Map<number, Actor>()
  readonly world = withOcclusion(createWorld(), {
    position: (out, eid) => {
      const [x, z] = this.actors.get(eid)!.spot
      out[0] = x
      out[1] = 0
      out[2] = z
    },
  })
  readonly exploration = new Exploration(this.world)
  readonly random = createRandom(1)
  readonly paths
  readonly doors: number[]
  readonly roofs: number[]
  readonly hero: Actor
  readonly companions: Actor[]
  readonly enemy: Actor
  readonly crowd: Actor[] = []
  /** The index in the level's tour that the hero heads for, or `null` once the player has taken over. */
  tourStop: number | null
  /** How far the hero's hole has widened to take in a room, from 0 to 1. */
  indoors = 0
  time = 0

  /** With a `start` on or near a floor, the hero stands there and waits for the player. */
  constructor(
    readonly level: Level,
    start?: Spot,
  ) {
    const { doors, roofs } = buildLevel(this.world, level)
    // The dungeon's arches are 2.65 high, so it was built for people who are taller than the hero.
    setRoomOptions(this.world, { personHeight: 2.25 })
    this.doors = doors
    this.roofs = roofs
    // A map may have several areas with no way between them, and the hero belongs to the one that he starts in.
    this.paths = createPathfinder(level.grid, start && level.grid.isWalkable(...start) ? start : level.tour[0])
    const place = start && (level.grid.hasRoom(...start, BODY) ? start : this.paths.nearestPlace(start))
    this.tourStop = place ? null : 0
    const [x, z] = place ?? level.tour[0]
    const beside = (dx: number, dz: number) => this.paths.nearestPlace([x + dx, z + dz]) ?? [x, z]
    this.hero = this.spawn('hero', [x, z], [0.95, 0.2, 0.14])
    this.companions = [
      this.spawn('companion', beside(-1.4, -2.6), [0.2, 0.5, 1]),
      this.spawn('companion', beside(1.2, -3.4), [0.25, 0.8, 0.4]),
    ]
    this.enemy = this.spawn('enemy', level.enemy, [0.6, 0.3, 0.9])
    this.spawn('chest', level.chest, [1, 1, 1])
  }

  /** Those whom a camera follows. */
  leadersFor(isSplit: boolean): Actor[] {
    return isSplit ? [this.hero, this.companions[1]] : [this.hero]
  }

  resizeCrowd(size: number): void {
    for (const { eid } of this.crowd.splice(size)) {
      this.actors.delete(eid)
      removeEntity(this.world, eid)
    }
    if (this.crowd.length === size) return
    const { grid } = this.level
    const cells = grid.reachableFrom(this.hero.spot).slice(0, CROWD_CELLS)
    while (this.crowd.length < size) {
      const spot = grid.centreOf(cells[Math.floor(this.random() * cells.length)])
      this.crowd.push(
        this.spawn(
          'villager',
          spot,
          [0, 1, 2].map(() => 0.3 + 0.6 * this.random()),
        ),
      )
    }
  }

  private spawn(role: Role, [x, z]: Spot, color: number[]): Actor {
    const eid = addEntity(this.world)
    const actor: Actor = {
      eid,
      role,
      color,
      speed: SPEEDS[role],
      spot: [x, z],
      heading: -0.4,
      walked: 0,
      stride: 0,
      path: [],
      patience: 0,
      isSeen: role !== 'enemy',
      silhouette: +(role === 'companion'),
      isSqueezingPast: false,
    }
    this.actors.set(eid, actor)
    setTarget(this.world, eid, role === 'chest' ? { bodyHeight: 0.8 } : {})
    return actor
  }
}
