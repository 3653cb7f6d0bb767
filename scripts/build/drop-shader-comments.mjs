import ts from 'typescript'

const COMMENT_LINE = /^ *\/\/.*\n/gm

/**
 * A TypeScript transformer that drops the comment lines from template literals, where they belong to shader text. A
 * game's minifier cannot tell them from data, so every player would download them. The source maps keep them.
 */
export const dropShaderComments = (context) => {
  const visit = (node) =>
    ts.isTemplateLiteralToken(node) && node.text.match(COMMENT_LINE)
      ? ts.factory.createTemplateLiteralLikeNode(node.kind, node.text.replace(COMMENT_LINE, ''))
      : ts.visitEachChild(node, visit, context)
  return (file) => ts.visitEachChild(file, visit, context)
}
