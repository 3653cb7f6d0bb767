// Module hooks for Node, which `useThreeRelease` registers.
let alias

export function initialize(data) {
  alias = data.alias
}

export const resolve = (specifier, context, next) => next(specifier.replace(/^three(?=$|\/)/, alias), context)
