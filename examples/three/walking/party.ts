import { Vector3 } from 'three'
import { waysAside } from '../../common/make-way'
import type { Figure } from '../figure'
import { Walker } from './walker'

/** How far each companion lets the one before him get away. */
const GAP = 1.5
/** How many times faster one walks who has fallen behind. */
const HURRY = 1.4
/** Seconds between two searches for the way. */
const PATIENCE = 0.2

const areNear = (a: Walker, b: Walker) => a.place.point.distanceTo(b.place.point) < GAP * 2

/** Two companions, who follow the hero in single file and step out of his way. */
export class Party {
  readonly companions = [
    new Walker({ tunic: 0x2f7bff, hair: 0x2a2020, hat: 0x9cc4ff }),
    new Walker({ tunic: 0x35c46a, hair: 0xd9a441 }),
  ]
  private waited = 0

  constructor(private readonly hero: Walker) {}

  /** Lines them up behind the hero. */
  gather(): void {
    const { floors, place, rotation } = this.hero
    this.companions.forEach((companion, rank) => {
      companion.standAt(floors, place)
      companion.rotation.copy(rotation)
      companion.stepBy(new Vector3(rank ? -0.7 : 0.7, 0, -GAP * (rank + 1)).applyEuler(rotation))
      companion.standAt(floors, companion.place)
    })
  }

  update(dt: number, obstacle?: Figure): void {
    const { hero } = this
    const shouldSearch = (this.waited += dt) > PATIENCE
    if (shouldSearch) this.waited = 0
    const file = [hero, ...this.companions]
    this.companions.forEach((companion, rank) => {
      const leader = file[rank]
      if (companion.position.distanceTo(leader.position) < GAP) companion.way = []
      else if (shouldSearch) companion.walkTo(leader.place)

      const isInTheWay = hero.stride > 0.5 && areNear(hero, companion)
      const [aside = [0, 0]] = isInTheWay ? waysAside(companion.spot, hero.spot, hero.rotation.y) : []
      // The hero comes last, so that nobody is pushed into him.
      for (const other of file.slice(0, rank + 1).reverse()) if (areNear(other, companion)) companion.keepClearOf(other)
      companion.update(aside, areNear(leader, companion) ? dt : dt * HURRY, obstacle)
    })
  }
}
