// The mask in WebGL 2 with no library at all, as the page on your own shader describes it.
import { createMaskSource, OCCLUSION_GLSL } from 'bitecs-occlusion-mask/glsl'
import { readFrame } from './pixels'
import { boxesAsMesh } from './stage'

const VERTEX = `#version 300 es
in vec3 fromEye;
uniform mat4 viewProjection;
out vec3 point;
void main() { gl_Position = viewProjection * vec4(point = fromEye, 1.0); }`

const FRAGMENT = `#version 300 es
${OCCLUSION_GLSL}
uniform vec3 color;
uniform float layers;
in vec3 point;
out vec4 painted;
void main() {
  occlusionDiscard(occlusionOpacity(point, layers));
  painted = vec4(color + occlusionGlow, 1.0);
}`

let gl

export function drawInWebGL2({ world, camera }, boxes, look) {
  gl ??= new OffscreenCanvas(480, 270).getContext('webgl2', { antialias: false })
  const program = gl.createProgram()
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX],
    [gl.FRAGMENT_SHADER, FRAGMENT],
  ]) {
    const shader = gl.createShader(type)
    gl.shaderSource(shader, source)
    gl.compileShader(shader)
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader))
    gl.attachShader(program, shader)
  }
  gl.linkProgram(program)
  gl.useProgram(program)
  const uniform = (name) => gl.getUniformLocation(program, name)

  const mask = createMaskSource(world, look)
  const rows = mask.update(camera)
  const bindTexture = (unit, name, format, { width, height }, filter) => {
    gl.activeTexture(gl.TEXTURE0 + unit)
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture())
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height)
    for (const which of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, which, filter)
    gl.uniform1i(uniform(name), unit)
  }
  bindTexture(0, 'occlusionHoles', gl.RGBA32F, mask.holes, gl.NEAREST)
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, mask.holes.width, rows, gl.RGBA, gl.FLOAT, mask.holes.data)
  bindTexture(1, 'occlusionNoise', gl.RGBA8, mask.noise, gl.LINEAR)
  gl.texSubImage2D(
    gl.TEXTURE_2D,
    0,
    0,
    0,
    mask.noise.width,
    mask.noise.height,
    gl.RGBA,
    gl.UNSIGNED_BYTE,
    mask.noise.data,
  )
  for (const [name, value] of Object.entries(mask.uniforms)) gl.uniform4fv(uniform(name), value)
  gl.uniformMatrix4fv(uniform('viewProjection'), false, mask.viewProjection)

  gl.enable(gl.DEPTH_TEST)
  gl.enable(gl.CULL_FACE)
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer())
  gl.enableVertexAttribArray(0)
  gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0)
  for (const box of boxes) {
    const { positions, indices } = boxesAsMesh([box])
    const corners = indices.flatMap((index) => [0, 1, 2].map((axis) => positions[index * 3 + axis] - mask.eye[axis]))
    gl.bufferData(gl.ARRAY_BUFFER, Float32Array.from(corners), gl.STREAM_DRAW)
    gl.uniform3fv(uniform('color'), box.color)
    gl.uniform1f(uniform('layers'), box.layers ?? 1)
    gl.drawArrays(gl.TRIANGLES, 0, indices.length)
  }
  return readFrame(gl)
}
