// The galleries of layers and sheets, and the lists of problems, hand edits and search results.
/* exported galleryView, sheetsView, sheetView, problemsView, searchView, problemItem, editItem, handEdits, unusedSheets */
'use strict';

/** Longer lists end in a button that shows more. */
const PAGE_LENGTH = 200;

/**
 * @param {(game: Game) => Child[]} section
 */
function perGame(section) {
    const { games } = overview.current;
    if (games.length === 0) return el('div', 'page', el('p', 'empty', 'The game cannot be read yet.'));
    return el(
        'div',
        'page',
        games.flatMap((game) => [games.length > 1 && el('h1', {}, game.name), ...section(game)]),
    );
}

/**
 * @template T
 * @param {HTMLElement} list
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} show
 */
function paged(list, items, show) {
    list.append(...items.slice(0, PAGE_LENGTH).map(show));
    const rest = items.slice(PAGE_LENGTH);
    if (rest.length > 0) {
        const more = el('button', 'chip more', `Show more (${rest.length.toLocaleString('en')} left)`);
        more.onclick = () => {
            more.remove();
            paged(list, rest, show);
        };
        list.append(more);
    }
    return list;
}

function galleryView() {
    /** @type {Map<Element, string>} */
    const pictures = new Map();
    // Only the pictures near the window are in the page, however many layers there are.
    const observer = new IntersectionObserver(
        (entries) => {
            for (const { target, isIntersecting } of entries) {
                const path = pictures.get(target);
                if (!isIntersecting || path === undefined) target.replaceChildren();
                else
                    pictureOf(path).then(
                        (picture) => target.replaceChildren(picture),
                        () => target.replaceChildren('No picture'),
                    );
            }
        },
        { root: byId('view'), rootMargin: '300px' },
    );
    /**
     * @param {Game} game
     * @param {Layer} layer
     */
    const card = (game, layer) => {
        const frame = el('div', 'frame', layer.fault);
        frame.style.aspectRatio = game.screen.join(' / ');
        if (layer.picture !== null) {
            pictures.set(frame, layer.picture);
            observer.observe(frame);
        }
        const problems = problemsOf(game, layer);
        const caption = el(
            'div',
            'caption',
            el('span', 'id', String(layer.id)),
            el('span', 'name', layerTitle(layer)),
            problems[0] ? badge(problems[0].severity, counted(problems.length, 'problem')) : null,
            layer.edits.length > 0 && badge('edit', counted(layer.edits.length, 'edit')),
            el('span', 'count', counted(layer.objects.length, 'object')),
        );
        return el('a', { className: 'card', href: layerLink(game, layer) }, frame, caption);
    };
    return perGame((game) => [
        el(
            'div',
            'gallery',
            game.layers.map((layer) => card(game, layer)),
        ),
    ]);
}

/** @param {Game} game */
function usersByImage(game) {
    /** @type {Map<number, Located[]>} */
    const users = new Map(game.sheets.map((sheet) => [sheet.id, []]));
    for (const user of allObjects(game)) users.get(user.object.image)?.push(user);
    return users;
}

/** @param {Game} game */
function unusedSheets(game) {
    const users = usersByImage(game);
    return game.sheets.filter((sheet) => users.get(sheet.id)?.length === 0);
}

/**
 * @param {Game} game
 * @param {Sheet} sheet
 * @param {number} users
 */
function sheetCard(game, sheet, users) {
    const image =
        sheet.link === null ? 'The file is missing' : el('img', { loading: 'lazy', alt: '', src: sheet.link });
    const title = el(
        'div',
        'caption',
        el('span', 'id', String(sheet.id)),
        el('span', 'name', sheet.name || sheet.file),
    );
    const use = users === 0 ? badge('plain', 'unused') : el('span', 'count', counted(users, 'user'));
    const facts = el(
        'div',
        'caption',
        el('span', 'count name', `${counted(sheet.count, 'cell')}, ${sheet.cell.join(' × ')}`),
        use,
    );
    return el('a', { className: 'card', href: sheetLink(game, sheet.id) }, el('div', 'frame', image), title, facts);
}

function sheetsView() {
    return perGame((game) => {
        const users = usersByImage(game);
        return [
            paged(el('div', 'gallery sheets'), game.sheets, (sheet) =>
                sheetCard(game, sheet, users.get(sheet.id)?.length ?? 0),
            ),
        ];
    });
}

/**
 * @param {Game} game
 * @param {Sheet} sheet
 */
function sheetView(game, sheet) {
    const LARGEST = 160;
    const users = usersByImage(game).get(sheet.id) ?? [];
    const [width, height] = sheet.cell;
    const scale = Math.min(1, (sheet.count === 1 ? 4 * LARGEST : LARGEST) / Math.max(width, height));
    /** @param {number} cell */
    const cellCard = (cell) => {
        const viewBox = [(cell % sheet.columns) * width, Math.floor(cell / sheet.columns) * height, width, height].join(
            ' ',
        );
        const picture = svgEl('svg', { viewBox, width: width * scale, height: height * scale });
        if (sheet.link !== null) picture.append(svgEl('image', { href: sheet.link }));
        const count = users.filter(({ object }) => object.cell === cell).length;
        const caption = el(
            'div',
            'caption',
            el('span', 'id name', String(cell + 1)),
            count > 0 && el('span', 'count', counted(count, 'user')),
        );
        return el('div', 'card', el('div', 'frame', picture), caption);
    };
    const facts = `image ${sheet.id} · ${sheet.file} · ${counted(sheet.count, 'cell')} of ${width} × ${height}`;
    return el(
        'div',
        'page',
        el('h1', {}, sheet.name || sheet.file, el('small', {}, facts)),
        paged(el('div', 'cells'), [...Array(sheet.count).keys()], cellCard),
        section('Users', users, objectItem, 'No object uses it, though a script may.'),
    );
}

/**
 * @template T
 * @param {string} title
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} show
 * @param {string | null} whenEmpty With null, an empty section is left out.
 */
function section(title, items, show, whenEmpty) {
    const heading = el('h2', {}, title, el('small', {}, items.length.toLocaleString('en')));
    if (items.length > 0) return el('section', {}, heading, paged(el('ul', 'notes'), items, show));
    return whenEmpty !== null && el('section', {}, heading, el('p', 'hint', whenEmpty));
}

/** @param {Located} found */
function objectItem({ game, layer, object }) {
    const cell =
        object.image === 0 ? '' : `image ${object.image}${object.cell === null ? '' : `, cell ${object.cell + 1}`}`;
    return el(
        'li',
        {},
        el('span', 'id', String(object.id)),
        el('a', { href: layerLink(game, layer, object.id) }, object.name || `object ${object.id}`),
        el('span', 'text', object.text),
        el('span', 'count', [object.kind, cell, layerTitle(layer)].filter(Boolean).join(' · ')),
    );
}

/** @param {Problem} problem */
function problemItem({ severity, game: gameIndex, code, file, line, layer: layerId, object, message }) {
    const game = overview.current.games[gameIndex];
    const holders =
        game?.layers.filter((layer) => object !== null && layer.objects.some(({ id }) => id === object)) ?? [];
    const holder = holders.find(({ id }) => id === layerId) ?? holders[0];
    const layer = holder ?? game?.layers.find(({ id }) => id === layerId);
    const label = holder ? `object ${String(object)}` : `layer ${String(layerId)}`;
    const link = game && layer ? el('a', { href: layerLink(game, layer, holder ? object : null) }, label) : null;
    const sheet = game?.sheets.find((sheet) => file?.toLowerCase().endsWith(`/bmp/${sheet.file.toLowerCase()}`));
    const image = game && sheet ? el('a', { href: sheetLink(game, sheet.id) }, `image ${sheet.id}`) : null;
    const place = file !== null && el('code', {}, line === null ? file : `${file}:${line}`);
    return el('li', {}, badge(severity, code), el('span', 'text', place, ' ', message), link ?? image);
}

/**
 * @param {Game} game
 * @param {Layer | null} layer Null for the main scene, which has no page.
 * @param {Edit} edit
 */
function editItem(game, layer, { node, what, object }) {
    const place = layer
        ? el('a', { href: layerLink(game, layer, object) }, object === null ? `layer ${layer.id}` : `object ${object}`)
        : el('span', 'count', 'main scene');
    return el('li', {}, badge('edit', 'edited'), el('span', 'text', el('code', {}, node), ' ', what), place);
}

function handEdits() {
    return overview.current.games.flatMap((game) => [
        ...game.scene_edits.map((edit) => ({ game, layer: null, edit })),
        ...game.layers.flatMap((layer) => layer.edits.map((edit) => ({ game, layer, edit }))),
    ]);
}

function problemsView() {
    const { problems } = overview.current;
    /** @param {Problem} problem */
    const needsDecision = ({ code }) => ['conflict', 'kept', 'not-ours'].includes(code);
    return el(
        'div',
        'page',
        section('Conflicts', problems.filter(needsDecision), problemItem, 'The source and the editor agree.'),
        section(
            'Hand edits',
            handEdits(),
            ({ game, layer, edit }) => editItem(game, layer, edit),
            'Nothing was edited in Creator.',
        ),
        section(
            'Diagnostics',
            problems.filter((problem) => !needsDecision(problem)),
            problemItem,
            'Nothing is amiss in the game.',
        ),
    );
}

/** @param {string} query */
function searchView(query) {
    const wanted = query.trim().toLowerCase();
    /**
     * @param {number} id
     * @param {string[]} texts
     */
    const fits = (id, ...texts) => String(id) === wanted || texts.some((text) => text.toLowerCase().includes(wanted));
    /**
     * @param {number} id
     * @param {string} href
     * @param {string} name
     */
    const item = (id, href, name) => el('li', {}, el('span', 'id', String(id)), el('a', { href }, name));
    return perGame((game) => {
        const objects = allObjects(game).filter(({ object }) => fits(object.id, object.name, object.text));
        objects.sort((a, b) => Number(String(b.object.id) === wanted) - Number(String(a.object.id) === wanted));
        const layers = game.layers.filter(({ id, name }) => fits(id, name));
        const sheets = game.sheets.filter(({ id, name, file }) => fits(id, name, file));
        return [
            section('Layers', layers, (layer) => item(layer.id, layerLink(game, layer), layerTitle(layer)), null),
            section('Objects', objects, objectItem, 'No object has that id, name or text.'),
            section(
                'Sheets',
                sheets,
                (sheet) => item(sheet.id, sheetLink(game, sheet.id), sheet.name || sheet.file),
                null,
            ),
        ];
    });
}
