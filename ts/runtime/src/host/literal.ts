// Reads a JavaScript literal without `eval`, which mini-games forbid and which would run whatever a server sent.

const STRING = /"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\]|\\[\s\S])*'/;
const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//;
const TOKEN = new RegExp(`${STRING.source}|${COMMENT.source}|[^\\s"',:()[\\]{}/]+|\\S`, 'g');
const ESCAPES: Record<string, string | undefined> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', v: '\v', 0: '\0' };

/** Takes JSON, and also bare keys, single quotes, comments, trailing commas and hexadecimal numbers. */
export function parseLiteral(text: string): unknown {
    try {
        return JSON.parse(text);
    } catch {
        const tokens = (text.match(TOKEN) ?? []).filter((token) => !/^(\/[/*]|[()]$)/.test(token));
        return JSON.parse(tokens.map((token, index) => asJson(token, tokens[index + 1])).join(' '));
    }
}

function asJson(token: string, next: string | undefined): string {
    if (/^["']/.test(token) && token.length > 1) return JSON.stringify(unescaped(token.slice(1, -1)));
    if (next === ':') return JSON.stringify(token);
    if (token === ',' && (next === '}' || next === ']')) return '';
    if (token === 'undefined') return 'null';
    return isNaN(Number(token)) ? token : JSON.stringify(Number(token));
}

function unescaped(text: string): string {
    return text.replace(/\\(u[\da-fA-F]{4}|x[\da-fA-F]{2}|[\s\S])/g, (_, escape: string) =>
        escape.length > 1 ? String.fromCharCode(parseInt(escape.slice(1), 16)) : (ESCAPES[escape] ?? escape),
    );
}
