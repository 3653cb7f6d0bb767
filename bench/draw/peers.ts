// What a game would write for itself: walls with no mask, and the obvious shader that loops over every hole.
import { getHoles, type OcclusionWorld } from 'bitecs-occlusion-mask'
import { mat4, vec3 } from 'gl-matrix'
import type { Regl } from 'regl'
import { block } from '../../examples/dungeon/level/shapes'
import type { Box } from '../levels/level'

const VERTEX = /* glsl */ `
precision highp float;
attribute vec3 corner, normal, position, scale;
uniform mat4 viewProjection;
uniform vec3 eye;
varying vec3 facing, fromEye;
void main() {
  facing = normal;
  fromEye = position + corner * scale - eye;
  gl_Position = viewProjection * vec4(fromEye + eye, 1.0);
}`

const fragment = (declarations: string, mask: string) => /* glsl */ `
precision highp float;
varying vec3 facing, fromEye;
${declarations}
void main() {
  ${mask}
  gl_FragColor = vec4(vec3(0.62, 0.6, 0.56) * (0.62 + 0.42 * dot(facing, vec3(0.21, 0.86, 0.47))), 1.0);
}`

const UNMASKED = fragment('', '')
const LOOPING = fragment(
  'uniform sampler2D holes; uniform float count, texels; uniform vec2 size;',
  /* glsl */ `
  vec2 here = vec2(gl_FragCoord.x, size.y - gl_FragCoord.y) / size.x;
  float opacity = 1.0;
  for (int i = 0; i < 256; i++) {
    if (float(i) >= count) break;
    float row = (float(i) + 0.5) / 256.0;
    vec4 circle = texture2D(holes, vec2(0.5 / texels, row));
    float d = distance(here, circle.xy * vec2(1.0, size.y / size.x));
    if (d >= circle.z) continue;
    vec4 plane = texture2D(holes, vec2(1.5 / texels, row)), limits = texture2D(holes, vec2(2.5 / texels, row));
    if (fromEye.y > limits.x && dot(fromEye, plane.xyz) > plane.w) {
      opacity = min(opacity, (d - circle.z * (1.0 - circle.w)) / (circle.z * circle.w));
    }
  }
  if (opacity < fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))))) discard;`,
)

export function createPeerWalls(
  regl: Regl,
  world: OcclusionWorld,
  camera: number,
  boxes: Box[],
  isMasked: boolean,
): () => void {
  const { view, projection, width, height } = world.occlusion.Camera
  const corners = block([0, -0.5, 0], [1, 1, 1])
  const normals = Array.from({ length: 36 }, (_, i) => {
    const [a, b, c] = [0, 3, 6].map((at) => corners.slice(Math.floor(i / 3) * 9 + at).slice(0, 3))
    return [...vec3.cross([], vec3.sub([], b, a), vec3.sub([], c, a))]
  })
  const texels = getHoles(world, camera).stride / 4
  const holes = regl.texture({ width: texels, height: 256, type: 'float' })
  const draw = regl({
    vert: VERTEX,
    frag: isMasked ? LOOPING : UNMASKED,
    attributes: {
      corner: corners,
      normal: normals,
      position: { buffer: regl.buffer(boxes.map(({ position }) => position)), divisor: 1 },
      scale: { buffer: regl.buffer(boxes.map(({ scale }) => scale)), divisor: 1 },
    },
    uniforms: {
      viewProjection: mat4.multiply([], projection[camera], view[camera]) as number[],
      eye: mat4.getTranslation([], mat4.invert([], view[camera])!) as number[],
      size: [width[camera], height[camera]],
      count: () => getHoles(world, camera).count,
      holes,
      texels,
    },
    count: 36,
    instances: boxes.length,
    cull: { enable: true },
  })
  return () => {
    if (isMasked) holes.subimage({ width: texels, height: 256, data: getHoles(world, camera).data })
    draw()
  }
}
