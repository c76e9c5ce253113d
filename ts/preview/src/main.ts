// Shows what the address names, and follows the server where there is one.

import { loadOverview, overview } from './data.ts';
import { byId, emptyView } from './dom.ts';
import { follow } from './follow.ts';
import { galleryView } from './gallery.ts';
import { showHeader } from './header.ts';
import { type Occasion, layerView } from './layer/view.ts';
import { problemsView } from './problems.ts';
import { searchView } from './search.ts';
import { sheetView, sheetsView } from './sheets.ts';
import { sizeView } from './size.ts';
import { summaryView } from './summary.ts';

const [searchBox, light] = [byId('search') as HTMLInputElement, byId('live')];
/** Of several views that are loading, only the last asked for is shown. */
let latestShow = 0;

async function show(occasion: Occasion): Promise<void> {
    const ticket = ++latestShow;
    const [route = '', ...steps] = location.hash.slice(2).split('/');
    const view = await viewOf(route, steps, occasion, () => ticket === latestShow).catch(failureView);
    if (ticket !== latestShow) return;

    const scrolled = ['view', 'tree', 'panel'].map((id) => ({ id, top: document.getElementById(id)?.scrollTop ?? 0 }));
    const wasInTree = document.getElementById('tree')?.contains(document.activeElement) ?? false;
    byId('view').replaceChildren(view);
    for (const { id, top } of scrolled) document.getElementById(id)?.scrollTo(0, occasion === 'arrival' ? 0 : top);
    const row = view.querySelector<HTMLElement>('[role="treeitem"][tabindex="0"]');
    if (wasInTree) row?.focus({ preventScroll: true });
    if (occasion === 'arrival') (row ?? document.getElementById('chosen'))?.scrollIntoView({ block: 'center' });
    if (route !== 'search' && occasion === 'arrival') searchBox.value = '';
    showHeader(route);
}

async function viewOf(
    route: string,
    steps: string[],
    occasion: Occasion,
    isWanted: () => boolean,
): Promise<HTMLElement> {
    const [first = '', id, by, key] = steps;
    const game = overview.games[Number(first)];
    switch (route) {
        case 'layer':
            if (!game) return emptyView('There is no such layer.');
            return layerView(game, { layer: Number(id), by, key }, occasion, isWanted);
        case 'sheet': {
            const sheet = game?.sheets.find((sheet) => String(sheet.id) === id);
            if (!game || !sheet) return emptyView('There is no such image.');
            return sheetView(game, sheet, by === 'cell' ? Number(key) - 1 : null);
        }
        case 'search':
            if (document.activeElement !== searchBox) searchBox.value = decodeURIComponent(first);
            return searchView(decodeURIComponent(first));
        case 'sheets':
            return sheetsView();
        case 'problems':
            return problemsView();
        case 'size':
            return sizeView();
        case 'summary':
            return summaryView();
        default:
            return galleryView();
    }
}

function failureView(error: unknown): HTMLElement {
    const isWaiting = light.className === 'disconnected';
    return emptyView(isWaiting ? 'The watcher is not running. This view opens when it is back.' : String(error));
}

async function start(): Promise<void> {
    await loadOverview('');
    await show('arrival');
    if (!overview.live) return;
    await follow({
        async onVersion(version) {
            const isNews = await loadOverview(version);
            light.textContent = light.className = 'live';
            if (isNews) await show('rebuild');
        },
        // What was opened meanwhile could not load its files.
        onBack: () => show('rebuild'),
        onLost: () => (light.textContent = light.className = 'disconnected'),
    });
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
window.onhashchange = () => show('arrival');
start().catch((error: unknown) => byId('view').replaceChildren(failureView(error)));
