const TYPES: Record<string, string> = {
  float: 'f32',
  int: 'i32',
  bool: 'bool',
  vec2: 'vec2f',
  vec3: 'vec3f',
  vec4: 'vec4f',
}
const FUNCTIONS: Record<string, string> = { atan: 'atan2', inversesqrt: 'inverseSqrt' }
const RENAMED = { ...TYPES, ...FUNCTIONS }

const TYPE = `(${Object.keys(TYPES).join('|')})`
const SIGNATURE = new RegExp(`^(?:void|${TYPE}) (\\w+)\\(([^)]*)\\)`, 'gm')
const PARAMETER = new RegExp(`${TYPE} (\\w+)`, 'g')
const DECLARATION = new RegExp(`\\b(const )?${TYPE} (\\w+) =`, 'g')
const WORD = new RegExp(`\\b(${Object.keys(RENAMED).join('|')})\\b`, 'g')

/** A number as a literal that is a float in each language, and that can follow a minus sign. */
export const float = (value: number) => `(${value.toFixed(8)})`

/** Turns GLSL into WGSL, if it keeps to the subset that `opacity-shader.ts` describes. */
export const toWgsl = (glsl: string): string =>
  glsl
    // float f(vec2 a)  becomes  fn f(a: vec2) -> float
    .replace(SIGNATURE, (_, result: string | undefined, name: string, parameters: string) => {
      return `fn ${name}(${parameters.replace(PARAMETER, '$2: $1')})${result ? ` -> ${result}` : ''}`
    })
    // vec2 a =  becomes  var a: vec2 =
    .replace(DECLARATION, (_, constant = 'var ', type: string, name: string) => `${constant}${name}: ${type} =`)
    // Outside a function, a variable has to name its address space.
    .replace(/^var /gm, 'var<private> ')
    .replace(WORD, (word) => RENAMED[word])
