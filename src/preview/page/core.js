// Elements, data files and addresses. Whatever comes from a game enters the page as a text node.
/* exported overview, el, svgEl, byId, deliver, load, pictureOf, counted, layerLink, sheetLink, layerTitle, allObjects, problemsOf, badge */
'use strict';

/** @type {{ current: Overview }} */
const overview = { current: { live: false, stale: 0, problems: [], games: [] } };

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> | string} properties Or a class name.
 * @param {(Child | Child[])[]} children
 */
function el(tag, properties = {}, ...children) {
    const element = document.createElement(tag);
    Object.assign(element, typeof properties === 'string' ? { className: properties } : properties);
    for (const child of children.flat()) {
        if (child !== null && child !== false) element.append(child);
    }
    return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 */
function svgEl(tag, attributes) {
    const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
    return element;
}

/** @param {string} id */
function byId(id) {
    const element = document.getElementById(id);
    if (!element) throw new Error(`the page lacks #${id}`);
    return element;
}

/** @type {WeakMap<Element, unknown>} */
const delivered = new WeakMap();

/**
 * Each data file is a script that calls this.
 * @param {unknown} value
 */
function deliver(value) {
    if (document.currentScript) delivered.set(document.currentScript, value);
}

/**
 * @param {string} path
 * @returns {Promise<unknown>}
 */
function load(path) {
    return new Promise((resolve, reject) => {
        const script = el('script', { src: path });
        script.onload = script.onerror = () => {
            script.remove();
            if (delivered.has(script)) resolve(delivered.get(script));
            else reject(new Error(`${path} cannot be loaded`));
        };
        document.head.append(script);
    });
}

/** @param {string} path */
async function pictureOf(path) {
    const parsed = new DOMParser().parseFromString(String(await load(path)), 'image/svg+xml');
    const picture = document.adoptNode(parsed.documentElement);
    if (!(picture instanceof SVGSVGElement)) throw new Error(`${path} holds no picture`);
    picture.classList.add('picture');
    return picture;
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
    return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * @param {'error' | 'warning' | 'edit' | 'plain'} tone
 * @param {string} text
 */
function badge(tone, text) {
    return el('span', `badge ${tone}`, text);
}

/**
 * @param {Game} game
 * @param {Layer} layer
 * @param {number | null} object
 */
function layerLink(game, layer, object = null) {
    return `#/layer/${overview.current.games.indexOf(game)}/${layer.id}${object === null ? '' : `/object/${object}`}`;
}

/**
 * @param {Game} game
 * @param {number} image
 */
function sheetLink(game, image) {
    return `#/sheet/${overview.current.games.indexOf(game)}/${image}`;
}

/** @param {Layer} layer */
function layerTitle(layer) {
    return layer.name.trim() || `Layer ${layer.id}`;
}

/**
 * @param {Game} game
 * @returns {Located[]}
 */
function allObjects(game) {
    return game.layers.flatMap((layer) => layer.objects.map((object) => ({ game, layer, object })));
}

/**
 * @param {Game} game
 * @param {Layer} layer
 */
function problemsOf(game, layer) {
    const { problems, games } = overview.current;
    const objects = new Set(layer.objects.map((object) => object.id));
    /** @param {Problem} problem */
    const concerns = (problem) =>
        problem.layer === layer.id || (problem.object !== null && objects.has(problem.object));
    return problems.filter((problem) => games[problem.game] === game && concerns(problem));
}
