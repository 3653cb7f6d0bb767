// All the proportions of rooms and of their cut. Lengths are in cells, and are written in heights of a person.
export const PERSON = 7

// Floors
/** The highest step that a person walks up. A table is higher. */
export const STEP = 0.35 * PERSON
/** The highest surface that a person steps down from, such as a table or a bunk. */
export const DROP = 0.6 * PERSON
/** A floor needs this much air over it. */
export const HEADROOM = 0.8 * PERSON
/** The floor within this distance of a target decides which storey it is on. */
export const NEARBY = 2 * PERSON
/** On stairs and slopes, the storey follows the target in steps of this height. */
export const SAME_STOREY = 0.3 * PERSON
/** In square cells. A target on stairs gets the storey of a flat floor of this size as soon as that is near. */
export const LANDING = 0.7 * PERSON * PERSON
/** The cut rises with a floor that is broad enough for this slope, once that floor is higher than the slack. */
export const RAMP = 0.5
export const RAMP_SLACK = 0.25 * PERSON

// Walls
/** Where standing walls end. Much higher, and vaults are sliced. */
export const TOP = 1.4 * PERSON
/** The share of a storey's ceilings that may be lower than its top. */
export const LOW_CEILINGS = 0.25
/** Anything between this height and the top is a wall. So lintels count, and wardrobes do not. */
export const WALL_HEIGHT = 1.215 * PERSON
/** Under a low top, a band at least this thick is searched for walls. */
export const THINNEST_BAND = 0.15 * PERSON
/** Something low overhead is not a lintel if the floor under it has this much room on all sides. */
export const STANDING_RADIUS = 0.55 * PERSON
/** A free-standing object narrower than this is a post or a statue, and not a wall. */
export const POST = 2 * PERSON
/** The same limit for a piece of wall between two windows. */
export const PIER = 0.7 * PERSON
/**
 * Indoors, a wall lower than this is a partition. It may be a bookcase, so it divides two rooms only if it leaves no
 * gap. The second height applies if it touches no higher wall.
 */
export const PARTITION = 1.35 * PERSON
export const FREE_PARTITION = 1.6 * PERSON

// Rooms. The size of a space or of a gap is the distance from its middle to the nearest wall.
/** A gap divides two spaces if it is smaller than a door, and than this share of each of them. */
export const DOOR = 0.7 * PERSON
export const NECK = 0.6
/** A space that is smaller than this is a hollow in a wall. */
export const CLOSET = 0.2 * PERSON
/** With no roof, a space is a room up to this size, if walls make up this share of its border. */
export const YARD = 4 * PERSON
export const WALLED = 0.7
/** The same limit for a space that continues past the site, such as a street. */
export const LANE = PERSON
/** Cover makes a room, with or without walls, if it reaches this far from the open sky. Eaves are less deep. */
export const BROAD_COVER = 0.9 * PERSON
/** A room is square if its walls agree on their directions by this much, where 1 is a rectangle. */
export const SQUARE = 0.3
/** A target this near to another room opens that too, and keeps it open a little further off. */
export const NEXT_DOOR = 0.4 * PERSON
export const LINGERING = 0.2 * PERSON

// The cut
/** The height of a stub, which is what remains of a lowered wall. */
export const STUB = 0.3 * PERSON
/** Rise over run, from a stub to the top. */
export const SLOPE = 2
/** The floor this near to a wall need not show. */
export const FLOOR_MARGIN = 0.2 * PERSON
/** The floor past a bend need not show, if the path there is this much longer than a straight line. */
export const DETOUR = 2 * PERSON
/** No wall is lowered for a recess that is narrower than this. */
export const NICHE = 2 * PERSON
/** The thickness that a wall with only one face is given. */
export const RIM = 0.2 * PERSON
/** Behind such walls, a gap is capped unless some part of it is this far from them. */
export const NARROW_VOID = 0.55 * PERSON
/** How far light reaches through a doorway into a dark room. */
export const SPILL = 0.5 * PERSON
/** What cannot be removed whole is removed this far around the rooms, and then fades back in over the same distance. */
export const FADE_WIDTH = 2 * PERSON
/** The radius of the round hole that shows a body behind a pillar, and the height under which it cuts nothing. */
export const BODY_HOLE = 0.55 * PERSON
export const BODY_HOLE_KEEPS = 0.43 * PERSON
