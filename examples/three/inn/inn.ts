import { PointLight, Vector3 } from 'three'
import { Figure } from '../figure'
import { Builder, type Triple } from './builder'
import { furnish } from './furniture'
import { buildGround, plantHillside, YARD } from './hillside'
import { buildHouse, STOREY } from './house'
import { Sentry } from './sentry'

/** Where each stands, which way it faces in radians, and the colours of its tunic and its hair. */
const PEOPLE: [Triple, number, number, number][] = [
  [[0.7, 0, -2.7], 0, 0xf5f0e4, 0x6b3a1e],
  [[0.9, 0, -0.6], 3, 0x35598f, 0xd9a441],
  [[-5.2, 0, 2], 0.2, 0x2c7a70, 0x2a2020],
  [[4.5, 0, -2.9], 0.6, 0xe2ae44, 0x8a3b20],
  [[5.6, YARD, 7.1], -1.4, 0x7a4fa0, 0xcfcfcf],
  [[-5, STOREY, -0.2], 1.3, 0x7a4fa0, 0x2a2020],
  [[-4.4, STOREY, 3.4], 0.4, 0x35598f, 0x8a3b20],
  [[6, STOREY, 0.2], -1, 0x2c7a70, 0xd9a441],
]
const LAMPS: Triple[] = [
  [-2.4, 2.5, 0.4],
  [4.7, 2.4, -1.6],
  [-2, STOREY + 2.5, -1.4],
  [4.8, STOREY + 2.3, -0.6],
]
/** The hero starts at the first. He goes in, to the kitchen, upstairs, down again and round the back of the house. */
const TOUR: Triple[] = [
  [-1.4, -0.4, 8.2],
  [-2, 0, 3.2],
  [4.4, 0, 1.2],
  [1.2, STOREY, -1.6],
  [4.5, STOREY, 0],
  [-3.6, STOREY, 2.6],
  [4.4, 0, 2.4],
  [8.6, YARD, -1.8],
  [4, YARD, -5.9],
]

/** An inn on a hillside. Only its people and its leaves need telling apart from the rest. */
export function buildInn() {
  const builder = new Builder()
  buildHouse(builder)
  furnish(builder)
  plantHillside(builder)

  const people = PEOPLE.map(([position, heading, tunic, hair]) => {
    const figure = new Figure({ tunic, hair })
    figure.position.set(...position)
    return figure.rotateY(heading)
  })
  const { model, leaves } = builder.finish()
  model.add(buildGround(builder.random), ...people)
  for (const position of LAMPS) {
    const lamp = new PointLight(0xffc488, 9, 9, 1.2)
    lamp.position.set(...position)
    model.add(lamp)
  }
  model.name = 'inn'
  const tour = TOUR.map((stop) => new Vector3(...stop))
  return { model, people, leaves, sentry: new Sentry(), tour, walkableWidth: 60, hasOwnLighting: true }
}
