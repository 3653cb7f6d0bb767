import MagicString from 'magic-string'

const MARKED_TEMPLATE = /(?<=\/\* glsl \*\/ `)[^`]*/g
/** A directive or a `${…}`, which stay as they are, or white space. */
const PIECE = /^#.*\n|\$\{[^}]*\}|\s+/gm
const PUNCTUATION = /[{}()[\];,=<>*/?:&|]/
const WALL_NAME = /\bwall[A-Z]\w+/g

const resultOf = (edited) =>
  edited.hasChanged() ? { code: edited.toString(), map: edited.generateMap({ hires: 'boundary' }) } : null

function squeeze(glsl) {
  const bare = glsl
    .replace(/\/\/.*/g, '')
    .replace(/^ +#/gm, '#')
    .replace(/\.0\b/g, '.')
    .replace(/\b0\.(?=\d)/g, '.')
  return bare.replace(PIECE, (piece, at) => {
    if (/^[#$]/.test(piece)) return piece
    const [before, after] = [bare[at - 1], bare[at + piece.length]]
    // What is spliced in, or joined on at either end, may be a directive, which needs a line of its own.
    const mayMeetDirective = !before || !after || /[#$]/.test(after) || /\$\{[^}]*\}$/.test(bare.slice(0, at))
    if (piece.includes('\n') && mayMeetDirective) return '\n'
    const isOneSign = /[+-]/.test(before) !== /[+-]/.test(after)
    return PUNCTUATION.test(before) || PUNCTUATION.test(after) || isOneSign ? '' : ' '
  })
}

/** Numbers each function's variables afresh. Only for the mask, whose templates splice in no names. */
function shortenLocals(glsl) {
  return glsl.replace(/^\w+ occlusion\w+\(.*?^\}/gms, (body) => {
    const declared = body.match(/(?<=\b(?:float|vec\d|bool|sampler2D) )(?!occlusion)\w{3,}/g) ?? []
    const names = [...new Set(declared)]
    return body.replace(/\$\{[^}]*\}|(?<!\.)\b\w+/g, (word) =>
      names.includes(word) ? `o${names.indexOf(word)}` : word,
    )
  })
}

/** Takes the comments and spacing out of shader code, which no JavaScript minifier touches. */
export const squeezeGlsl = () => ({
  name: 'squeeze-glsl',
  transform(code, id) {
    const isMask = /src.mask.[\w-]+\.ts$/.test(id)
    const edited = new MagicString(code).replaceAll(MARKED_TEMPLATE, (glsl) =>
      squeeze(isMask ? shortenLocals(glsl) : glsl),
    )
    return resultOf(edited)
  },
  // The wall shaders' names are private to /regl, where they stand both in GLSL and as the keys of regl commands.
  renderChunk(code, { name }) {
    if (name !== 'regl') return null
    const names = [...new Set(code.match(WALL_NAME))]
    return resultOf(new MagicString(code).replaceAll(WALL_NAME, (word) => `wall${names.indexOf(word)}`))
  },
})
