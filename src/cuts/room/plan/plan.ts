// A plan is a site with its walls and its spaces. It is made once, and serves every target on that storey until the
// level changes there. Which spaces are rooms is worked out as they are asked for.
import { TO_MAX } from '../../../spatial/bounds'
import type { Carrier } from '../../../survey/carrier'
import { HIGHEST_ROOF } from '../measures'
import type { Work } from '../work'
import { findRoom, type Room } from './room'
import { Section } from './section'
import { SITE, type Site, SITE_SIDE, SUNKEN } from './site'
import { findSpaces, type Spaces } from './spaces'
import { Walls } from './walls'

export class Plan {
  readonly walls = new Walls()
  spaces!: Spaces
  /** By the number of its space. `null` for a space that is no room. */
  readonly rooms = new Map<number, Room | null>()
  /** Whether the level has changed in it since it was begun. */
  isStale = false
  /** What it moves with. */
  carrier: Carrier
  /** In the carrier's space. */
  private readonly bounds = new Float64Array(2 * TO_MAX)
  private readonly sections = new Map<number, Section>()

  constructor(
    readonly site: Site,
    readonly wallHeight: number,
  ) {
    const { grid, left, bottom, floor } = site
    this.carrier = grid.carrier
    const cells = [left, bottom, floor - SUNKEN, left + SITE_SIDE, bottom + SITE_SIDE, floor + HIGHEST_ROOF]
    this.bounds.set(cells.map((length) => length * grid.cell))
  }

  *draw(): Work {
    // Its arrays have just been cleared.
    yield SITE.size / 4
    yield* this.walls.find(this.sectionAt(this.wallHeight))
    this.spaces = yield* findSpaces(this.walls)
  }

  /** Call it in every update. */
  watch(): void {
    this.isStale ||= this.site.grid.carrier.hasChangedIn(this.bounds)
  }

  /** Its floor has started to move. It goes along, and is shown until the vehicle has a plan of its own. */
  setOffOn(vehicle: Carrier): void {
    this.carrier = vehicle
    this.isStale = true
  }

  sectionAt(height: number): Section {
    if (!this.sections.has(height)) this.sections.set(height, new Section(this.site, height))
    return this.sections.get(height)!
  }

  *roomOf(number: number): Work<Room | null> {
    if (!this.rooms.has(number)) this.rooms.set(number, yield* findRoom(this, number))
    return this.rooms.get(number)!
  }
}
