// Shows what the address names, and follows the server where there is one.
'use strict';

const MOST_BANNER_ERRORS = 4;
const RETRY_MILLISECONDS = 1000;
const searchBox = /** @type {HTMLInputElement} */ (byId('search'));
/** Of several views that are loading, only the last asked for is shown. */
let latestShow = 0;

/** @param {boolean} isArrival False where a rebuild redraws what is open. */
async function show(isArrival) {
    const ticket = ++latestShow;
    const [route = '', ...steps] = location.hash.slice(2).split('/');
    const view = await viewOf(route, steps, isArrival).catch((/** @type {unknown} */ error) =>
        emptyView(String(error)),
    );
    if (ticket !== latestShow) return;
    const scrolled = ['view', 'tree', 'panel'].map((id) => ({ id, top: document.getElementById(id)?.scrollTop ?? 0 }));
    byId('view').replaceChildren(view);
    for (const { id, top } of scrolled) document.getElementById(id)?.scrollTo(0, isArrival ? 0 : top);
    if (route !== 'search') searchBox.value = '';
    showHeader(route);
}

/**
 * @param {string} route
 * @param {string[]} steps
 * @param {boolean} isArrival
 */
async function viewOf(route, [first = '', id, ...selection], isArrival) {
    const game = overview.current.games[Number(first)];
    switch (route) {
        case 'layer': {
            const layer = game?.layers.find((layer) => String(layer.id) === id);
            return game && layer ? layerView(game, layer, selection, isArrival) : emptyView('There is no such layer.');
        }
        case 'sheet': {
            const sheet = game?.sheets.find((sheet) => String(sheet.id) === id);
            return game && sheet ? sheetView(game, sheet) : emptyView('There is no such image.');
        }
        case 'search':
            if (document.activeElement !== searchBox) searchBox.value = decodeURIComponent(first);
            return searchView(decodeURIComponent(first));
        case 'sheets':
            return sheetsView();
        case 'problems':
            return problemsView();
        case 'summary':
            return summaryView();
        default:
            return galleryView();
    }
}

/** @param {string} text */
function emptyView(text) {
    return el('div', 'page', el('p', 'empty', text));
}

/** @param {string} route */
function showHeader(route) {
    const { games, problems, stale } = overview.current;
    const [game, layers] = [games[0], games.flatMap((game) => game.layers)];
    const title = games.map(({ name }) => name).join(', ') || 'Migration report';
    document.title = `${title} · gameabc2cocos`;
    byId('title').textContent = title;
    byId('subtitle').textContent = game ? `gameabc → Cocos Creator ${game.target}` : '';

    const errors = problems.filter(({ severity }) => severity === 'error');
    const edits = handEdits().length;
    /**
     * @param {string} label
     * @param {string[]} routes
     * @param {Child[]} badges
     */
    const tab = (label, routes, ...badges) =>
        el(
            'a',
            { href: `#/${label.toLowerCase()}`, ariaCurrent: routes.includes(route) ? 'page' : null },
            label,
            badges,
        );
    byId('tabs').replaceChildren(
        tab('Layers', ['', 'layers', 'layer'], badge('plain', String(layers.length))),
        tab('Sheets', ['sheets', 'sheet'], badge('plain', String(games.flatMap((game) => game.sheets).length))),
        tab(
            'Problems',
            ['problems'],
            problems.length > 0 && badge(errors.length > 0 ? 'error' : 'warning', String(problems.length)),
            edits > 0 && badge('edit', counted(edits, 'edit')),
        ),
        tab('Summary', ['summary']),
    );

    const unshown = errors.length - MOST_BANNER_ERRORS;
    const more = unshown > 0 && el('li', {}, el('a', { href: '#/problems' }, `and ${counted(unshown, 'more error')}`));
    const staleNote = `A build would change ${counted(stale, 'file')}. The pictures show the prefabs as they are now.`;
    byId('banner').replaceChildren(
        el('ul', 'notes errors', errors.slice(0, MOST_BANNER_ERRORS).map(problemItem), more),
        el('ul', 'notes stale', stale > 0 && el('li', {}, badge('warning', 'stale'), staleNote)),
    );
}

/**
 * @param {string} version
 * @param {boolean} isArrival
 */
async function reload(version, isArrival) {
    const fresh = /** @type {Overview} */ (await load(`overview.js?${version}`));
    if (!isArrival && JSON.stringify(fresh) === JSON.stringify(overview.current)) return;
    overview.current = fresh;
    await show(isArrival);
}

/** The server holds each question until there is a newer version. */
async function follow() {
    const light = byId('live');
    let version = '';
    for (;;) {
        try {
            const newest = await (await fetch(`changed?since=${version}`)).text();
            light.textContent = light.className = 'live';
            if (newest !== version) await reload(newest, false);
            version = newest;
        } catch {
            light.textContent = light.className = 'disconnected';
            version = '';
            await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
        }
    }
}

searchBox.oninput = () => {
    const address = searchBox.value.trim() === '' ? '#/layers' : `#/search/${encodeURIComponent(searchBox.value)}`;
    if (location.hash.startsWith('#/search/')) location.replace(address);
    else location.hash = address;
};
window.onkeydown = (event) => {
    if (event.key !== '/' || document.activeElement === searchBox) return;
    event.preventDefault();
    searchBox.select();
};
window.onhashchange = () => show(true);
reload('', true)
    .then(() => (overview.current.live ? follow() : undefined))
    .catch((/** @type {unknown} */ error) => byId('view').replaceChildren(emptyView(String(error))));
