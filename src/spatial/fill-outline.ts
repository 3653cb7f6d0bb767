// Fills flat outlines of any shape, with or without holes. Upright lines through all corners cut the plane into strips.
// No edge ends within a strip, so the inside is the trapezoids between an edge and the next one above it.

export interface OutlineEdge {
  fromX: number
  fromY: number
  toX: number
  toY: number
}

type Corner = [x: number, y: number]

interface Trapezoid {
  lower: OutlineEdge
  upper: OutlineEdge
  left: number
  right: number
  isClockwise: boolean
}

const leftOf = ({ fromX, toX }: OutlineEdge) => Math.min(fromX, toX)
const heightAt = ({ fromX, fromY, toX, toY }: OutlineEdge, x: number) =>
  fromY + ((toY - fromY) * (x - fromX)) / (toX - fromX)

/** The edges may come in any order. Each triangle winds the way that the outline does around it. */
export function fillOutline(edges: OutlineEdge[]): Corner[][] {
  const borders = [...new Set(edges.map(({ fromX }) => fromX))].sort((a, b) => a - b)
  const waiting = edges.filter(({ fromX, toX }) => fromX !== toX).sort((a, b) => leftOf(b) - leftOf(a))
  const trapezoids: Trapezoid[] = []
  const lastAbove = new Map<OutlineEdge, Trapezoid>()
  let crossing: OutlineEdge[] = []
  for (let strip = 1; strip < borders.length; strip++) {
    const [left, right] = [borders[strip - 1], borders[strip]]
    crossing = crossing.filter(({ fromX, toX }) => Math.max(fromX, toX) > left)
    while (waiting.length > 0 && leftOf(waiting.at(-1)!) < right) crossing.push(waiting.pop()!)
    crossing.sort((a, b) => heightAt(a, (left + right) / 2) - heightAt(b, (left + right) / 2))

    for (let i = 1, winding = 0; i < crossing.length; i++) {
      const [lower, upper] = [crossing[i - 1], crossing[i]]
      winding += Math.sign(lower.toX - lower.fromX)
      if (winding === 0) continue
      const last = lastAbove.get(lower)
      if (last?.upper === upper && last.right === left) {
        last.right = right
      } else {
        trapezoids.push({ lower, upper, left, right, isClockwise: winding < 0 })
        lastAbove.set(lower, trapezoids.at(-1)!)
      }
    }
  }
  return trapezoids.flatMap(toTriangles)
}

function toTriangles({ lower, upper, left, right, isClockwise }: Trapezoid): Corner[][] {
  const at = (edge: OutlineEdge, x: number): Corner => [x, heightAt(edge, x)]
  const [a, b, c, d] = [at(lower, left), at(lower, right), at(upper, right), at(upper, left)]
  const triangles: Corner[][] = []
  if (c[1] > b[1]) triangles.push([a, b, c])
  if (d[1] > a[1]) triangles.push([a, c, d])
  return isClockwise ? triangles.map((triangle) => triangle.reverse()) : triangles
}
