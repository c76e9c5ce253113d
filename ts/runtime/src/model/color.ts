// CSS colours.

/** Each from 0 to 255. */
export interface Rgba {
    r: number;
    g: number;
    b: number;
    a: number;
}

const NAMED: Record<string, string | undefined> = {
    black: '#000', white: '#fff', red: '#f00', lime: '#0f0', blue: '#00f', yellow: '#ff0', cyan: '#0ff', aqua: '#0ff',
    magenta: '#f0f', fuchsia: '#f0f', green: '#008000', gray: '#808080', grey: '#808080', silver: '#c0c0c0',
    maroon: '#800000', olive: '#808000', navy: '#000080', purple: '#800080', teal: '#008080', orange: '#ffa500',
    pink: '#ffc0cb', gold: '#ffd700', brown: '#a52a2a', transparent: '#0000',
};

/** Reads `#rgb`, `#rrggbb`, both with alpha, `rgb()`, `rgba()` and the common names. Anything else is black. */
export function parseColor(css: string): Rgba {
    const lower = css.trim().toLowerCase();
    const text = NAMED[lower] ?? lower;
    let channels: number[] = [];
    if (/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/.test(text)) {
        const pairs = text.length <= 5 ? text.slice(1).replace(/./g, '$&$&') : text.slice(1);
        channels = (pairs.match(/../g) ?? []).map((pair) => parseInt(pair, 16));
    } else if (text.startsWith('rgb')) {
        channels = (text.match(/-?[\d.]+/g) ?? []).map((number, index) => Number(number) * (index === 3 ? 255 : 1));
    }
    const [r = 0, g = 0, b = 0, a = 255] = channels.map((value) => Math.max(0, Math.min(255, Math.round(value))));
    return { r, g, b, a };
}
