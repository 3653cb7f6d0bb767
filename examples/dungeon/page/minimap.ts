import type { RoomInfo } from 'bitecs-occlusion-mask'
import { fitCanvas } from '../../common/page'
import type { Game } from '../game/game'

/** World units, from the hero to the map's edge. */
const REACH = 22
const COLORS = { adjoining: '#ffffff30', explored: '#8a7a62', current: '#e8c58c', wall: '#090a10' }

/** The explored rooms round the hero, and faintly the next ones. It turns with the camera, whose yaw is in radians. */
export function drawMinimap(canvas: HTMLCanvasElement, { exploration, hero, companions }: Game, yaw: number): void {
  // A map of open ground has no rooms.
  canvas.hidden = exploration.explored.size === 0
  fitCanvas(canvas)
  const context = canvas.getContext('2d')!
  const half = canvas.width / 2
  context.reset()
  context.setTransform(half / REACH, 0, 0, half / REACH, half, half)
  context.rotate(yaw)
  context.translate(-hero.spot[0], -hero.spot[1])
  context.strokeStyle = COLORS.wall
  context.lineWidth = 0.4

  const paint = (color: string) => {
    context.fillStyle = color
    context.fill()
    context.stroke()
    context.beginPath()
  }
  const paintRoom = ({ outline }: RoomInfo, color: string) => {
    for (const [x, , z] of outline) context.lineTo(x, z)
    context.closePath()
    paint(color)
  }
  for (const room of exploration.adjoining.values()) paintRoom(room, COLORS.adjoining)
  for (const [id, room] of exploration.explored)
    paintRoom(room, id === exploration.current ? COLORS.current : COLORS.explored)
  for (const actor of [...companions, hero]) {
    context.arc(...actor.spot, actor === hero ? 1.5 : 1, 0, 2 * Math.PI)
    paint(`rgb(${actor.color.map((channel) => channel * 255).join(' ')})`)
  }
}
