import { Vector3 } from 'three'
import type { Sentry } from '../inn/sentry'
import type { Level } from '../level/level'
import type { Place } from './floors'
import type { Hero } from './hero'
import { Party } from './party'
import { Trail } from './trail'

/** The share of his pace at which the hero strolls on the tour, and the seconds that he looks round at each stop. */
const [TOUR_PACE, TOUR_PAUSE] = [0.8, 0.5]

/** Decides where the hero and his party go: round the level's tour at first, and then where the player says. */
export class Guide {
  readonly trail = new Trail()
  readonly party: Party
  private tour: Place[] = []
  private rested = 0
  private sentry?: Sentry
  private scale = 1

  constructor(private readonly hero: Hero) {
    this.party = new Party(hero)
  }

  get isTouring(): boolean {
    return this.tour.length > 0
  }

  begin({ floors, tour = [], scale, sentry }: Level): void {
    this.sentry = sentry
    this.scale = scale
    const stops = tour.flatMap((stop) => floors.nearest(new Vector3().addScaledVector(stop, scale)) ?? [])
    this.rested = TOUR_PAUSE
    // With nowhere to go he faces the camera, so that his companions stand behind him.
    this.hero.rotation.y = tour.length > 1 ? Math.atan2(tour[1].x - tour[0].x, tour[1].z - tour[0].z) : 0
    this.hero.floors = floors
    this.putAt(stops[0] ?? floors.start)
    this.tour = stops
  }

  /** Returns whether there is a way. */
  sendTo(goal: Place): boolean {
    this.tour = []
    const hasWay = this.hero.walkTo(goal)
    this.trail.show(this.hero, this.hero.floors.footing(goal), hasWay)
    return hasWay
  }

  /** For floors that only a jump or a lift would reach. */
  putAt(place: Place): void {
    this.tour = []
    this.hero.standAt(this.hero.floors, place)
    this.party.gather()
    this.trail.visible = false
  }

  update(steering: [number, number], dt: number): void {
    const { hero } = this
    if (steering.some(Boolean)) {
      this.tour = []
      this.trail.visible = false
    }
    const { isTouring, sentry } = this
    if (isTouring && hero.way.length === 0 && (this.rested += dt) > TOUR_PAUSE) {
      this.rested = 0
      this.tour.push(this.tour.shift()!)
      hero.walkTo(this.tour[0])
    }
    const step = isTouring ? dt * TOUR_PACE : dt
    const walkers = [hero, ...this.party.companions]
    sentry?.update(dt, this.scale, walkers)
    hero.update(steering, step, sentry)
    this.party.update(step, sentry)
    this.trail.update(hero)
  }
}
