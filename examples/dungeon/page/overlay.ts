import { describeSight, type SightReport } from 'bitecs-occlusion-mask'
import { mat4, vec3 } from 'gl-matrix'
import type { FollowCamera } from '../game/cameras'
import type { Game } from '../game/game'

/** World units. A sight ray is a point from its own camera, so it is drawn with its shadow on the ground. */
const RAY_LENGTH = 3.5
const PLANE_HALF_WIDTH = 2.4

const COLORS = {
  'clear sight ray': '#62f08a',
  'blocked sight ray': '#ff5a4d',
  'wall plane': '#4dc3ff',
  ceiling: '#ffd84d',
  'room, or what the hero sees': '#ff8af0',
}

export function fillLegend(legend: HTMLElement): void {
  for (const [meaning, color] of Object.entries(COLORS)) {
    const entry = Object.assign(document.createElement('span'), { textContent: meaning })
    entry.style.setProperty('--swatch', color)
    legend.append(entry, ' ')
  }
}

type Trace = (points: number[][], color: string, isFilled?: boolean) => void

/** The debug view: each camera's own actor's sight rays, and its room, its seen space or its wall plane and ceiling. */
export function drawOverlay(canvas: HTMLCanvasElement, game: Game, cameras: FollowCamera[]): void {
  const context = canvas.getContext('2d')!
  const { Camera } = game.world.occlusion
  context.reset()
  context.lineCap = context.lineJoin = 'round'
  for (const { eid, actor } of cameras) {
    context.save()
    context.beginPath()
    context.rect(Camera.x[eid], 0, Camera.width[eid], Camera.height[eid])
    context.clip()
    const toClip = mat4.multiply(mat4.create(), Camera.projection[eid], Camera.view[eid])
    const trace: Trace = (points, color, isFilled) => {
      context.beginPath()
      for (const point of points) {
        const [x, y] = vec3.transformMat4([0, 0, 0], point, toClip)
        context.lineTo(Camera.x[eid] + ((1 + x) / 2) * Camera.width[eid], ((1 - y) / 2) * Camera.height[eid])
      }
      context.closePath()
      context.strokeStyle = color
      context.fillStyle = `${color}22`
      context.lineWidth = points.length === 2 && vec3.equals(points[0], points[1]) ? 6 : 1.5
      context.stroke()
      if (isFilled) context.fill()
    }
    const { rays, gate, seen, room } = describeSight(game.world, eid, actor.eid)
    if (room) traceSpace(trace, room.outline, room.floor, room.top)
    else if (seen) traceSpace(trace, seen.outline, seen.ground, seen.top)
    else if (gate) traceGate(trace, gate)
    for (const ray of rays) traceRay(trace, ray)
    context.restore()
  }
}

function traceRay(trace: Trace, { from, to, hidden }: SightReport['rays'][number]): void {
  const color = COLORS[hidden ? 'blocked sight ray' : 'clear sight ray']
  const end = vec3.lerp([0, 0, 0], from, to, RAY_LENGTH / vec3.distance(from, to))
  trace(
    [
      [from[0], 0, from[2]],
      [end[0], 0, end[2]],
    ],
    `${color}70`,
  )
  trace([from, [from[0], from[1] + 1e-7, from[2]]], color)
}

/** Its outline on the ground, and again, fainter, at its top. */
function traceSpace(trace: Trace, outline: number[][], ground: number, top: number): void {
  const color = COLORS['room, or what the hero sees']
  const at = (height: number) => outline.map(([x, , z]) => [x, height, z])
  trace(at(ground), color, true)
  trace(at(top), `${color}70`)
}

function traceGate(trace: Trace, { feet, normal, keepBelow, ceiling }: NonNullable<SightReport['gate']>): void {
  const at = (along: number, height: number, out = 0) => [
    feet[0] + (normal[2] * along + normal[0] * out) * PLANE_HALF_WIDTH,
    height,
    feet[2] + (normal[2] * out - normal[0] * along) * PLANE_HALF_WIDTH,
  ]
  const top = ceiling ?? keepBelow + 3
  trace([at(-1, keepBelow), at(1, keepBelow), at(1, top), at(-1, top)], COLORS['wall plane'], true)
  if (ceiling !== null) trace([at(-1, top), at(1, top), at(1, top, -1), at(-1, top, -1)], COLORS.ceiling, true)
}
