// One layer: its tree, its picture, and the selected object's legacy fields beside its Cocos node.
/* exported layerView */
'use strict';

/** @type {Toggles & { layer: string }} */
const toggles = { layer: '', hidden: false, parked: false, outlines: false, groupsOff: new Set() };

/**
 * @param {Game} game
 * @param {Layer} layer
 * @param {string[]} selection `object` or `node`, and an id.
 * @param {boolean} isArrival False where a rebuild redraws it.
 */
async function layerView(game, layer, [by, id], isArrival) {
    if (layer.picture === null || layer.details === null) {
        return el('div', 'page', el('h1', {}, layerTitle(layer)), el('p', 'empty', layer.fault));
    }
    const [picture, details] = await Promise.all([pictureOf(layer.picture), load(layer.details)]);
    if (toggles.layer !== layerLink(game, layer)) {
        toggles.layer = layerLink(game, layer);
        toggles.groupsOff.clear();
    }
    const view = new LayerView(game, layer, picture, /** @type {Details} */ (details));
    const node = view.nodes.find((node) => String(by === 'object' ? node.object : node.id) === id);
    if (node && isArrival) view.reveal(node);
    view.select(node);
    if (node && isArrival) requestAnimationFrame(() => view.rows.get(node.id)?.scrollIntoView({ block: 'center' }));
    return view.element;
}

class LayerView {
    /**
     * @param {Game} game
     * @param {Layer} layer
     * @param {SVGSVGElement} picture
     * @param {Details} details
     */
    constructor(game, layer, picture, { nodes, legacy }) {
        this.game = game;
        this.layer = layer;
        this.nodes = nodes;
        this.legacy = new Map(legacy);
        this.objects = new Map(layer.objects.map((object) => [object.id, object]));
        this.problems = problemsOf(game, layer);
        this.stage = new Stage(picture, nodes, game.screen);
        /** @type {CocosNode | undefined} */
        this.selected = undefined;
        this.rows = new Map(nodes.filter((node) => !node.is_part).map((node) => [node.id, this.row(node)]));
        this.toolbar = el('div', 'toolbar');
        this.panel = el('section', { className: 'panel', id: 'panel' });
        const tree = el('div', { className: 'tree', id: 'tree' }, [...this.rows.values()]);
        const side = el('aside', {}, this.chooser(), tree);
        this.element = el('div', 'layer', side, this.toolbar, el('div', 'stage', picture), this.panel);

        picture.onmousemove = (event) => this.stage.mark('hovered', this.stage.under(event)[0]);
        picture.onmouseleave = () => this.stage.mark('hovered', undefined);
        picture.onclick = (event) => {
            // A click with Alt goes one deeper.
            const stack = this.stage.under(event);
            const above = event.altKey && this.selected ? stack.indexOf(this.selected) : -1;
            this.choose(stack[(above + 1) % stack.length]);
        };
        this.applyToggles();
    }

    /** @param {CocosNode} node */
    objectOf(node) {
        return node.object === null ? undefined : this.objects.get(node.object);
    }

    chooser() {
        const { game, layer } = this;
        const options = game.layers.map((other) =>
            el(
                'option',
                { value: layerLink(game, other), selected: other === layer },
                `${other.id}  ${layerTitle(other)}`,
            ),
        );
        const select = el('select', { ariaLabel: 'Layer', onchange: () => (location.hash = select.value) }, options);
        return select;
    }

    /** @param {CocosNode} node */
    row(node) {
        const object = this.objectOf(node);
        const problem = this.problems.find((problem) => object && problem.object === object.id);
        const row = el(
            'button',
            {
                className: `row is-${object?.kind ?? 'container'}`,
                title: object?.kind ?? 'node',
                onclick: () => {
                    this.reveal(node);
                    this.choose(node);
                },
                onmouseenter: () => this.stage.mark('hovered', node),
                onmouseleave: () => this.stage.mark('hovered', undefined),
            },
            el('span', 'name', node.name),
            problem ? badge(problem.severity, '!') : null,
            this.editsOf(node).length > 0 && badge('edit', 'edited'),
            !node.active && badge('plain', 'hidden'),
            this.stage.isParked(node) && badge('plain', 'parked'),
            el('span', 'id', object ? String(object.id) : ''),
        );
        row.style.paddingLeft = `${10 + Math.min(node.depth, 12) * 14}px`;
        return row;
    }

    /** @param {CocosNode} node */
    editsOf(node) {
        return this.layer.edits.filter((edit) =>
            node.object === null ? edit.node === node.name : edit.object === node.object,
        );
    }

    /**
     * Switches on whatever it takes to see the node.
     * @param {CocosNode} node
     */
    reveal(node) {
        toggles.hidden ||= !node.active;
        toggles.parked ||= this.stage.isParked(node);
        toggles.groupsOff.delete(this.objectOf(node)?.group ?? 0);
        this.applyToggles();
    }

    applyToggles() {
        this.stage.apply(toggles, (node) => this.objectOf(node)?.group ?? 0);
        for (const [id, row] of this.rows) row.classList.toggle('off', !this.stage.shown.has(id));

        const own = this.nodes.filter((node) => !node.is_part);
        const hidden = own.filter((node) => !node.active).length;
        const parked = own.filter((node) => this.stage.isParked(node)).length;
        const groups = [...new Set(this.layer.objects.map((object) => object.group))].filter((group) => group !== 0);
        const { groupsOff } = toggles;
        this.toolbar.replaceChildren(
            this.toggle(`Hidden ${hidden}`, toggles.hidden, () => (toggles.hidden = !toggles.hidden)),
            this.toggle(`Off screen ${parked}`, toggles.parked, () => (toggles.parked = !toggles.parked)),
            this.toggle('Outlines', toggles.outlines, () => (toggles.outlines = !toggles.outlines)),
            el('span', 'label', groups.length > 0 && 'Groups'),
            ...groups
                .sort((a, b) => a - b)
                .map((group) =>
                    this.toggle(
                        String(group),
                        !groupsOff.has(group),
                        () => groupsOff.delete(group) || groupsOff.add(group),
                    ),
                ),
        );
    }

    /**
     * @param {string} label
     * @param {boolean} isOn
     * @param {() => unknown} flip
     */
    toggle(label, isOn, flip) {
        const button = el('button', { className: 'chip', ariaPressed: String(isOn) }, label);
        button.onclick = () => {
            const place = [...this.toolbar.children].indexOf(button);
            flip();
            this.applyToggles();
            const successor = this.toolbar.children[place];
            if (successor instanceof HTMLElement) successor.focus();
        };
        return button;
    }

    /** @param {CocosNode | undefined} node */
    choose(node) {
        const link = layerLink(this.game, this.layer, node?.object ?? null);
        history.replaceState(null, '', node?.object === null ? `${link}/node/${node.id}` : link);
        this.select(node);
        if (node) this.rows.get(node.id)?.scrollIntoView({ block: 'nearest' });
        this.panel.scrollTop = 0;
    }

    /** @param {CocosNode | undefined} node */
    select(node) {
        this.selected = node;
        this.stage.mark('selected', node);
        for (const [id, row] of this.rows) row.ariaCurrent = id === node?.id ? 'true' : null;
        this.panel.replaceChildren(...(node ? this.describe(node) : this.describeLayer()));
    }

    describeLayer() {
        const { game, layer } = this;
        return [
            el(
                'h2',
                {},
                layerTitle(layer),
                el('small', {}, `${counted(layer.objects.length, 'object')} · ${layer.prefab ?? ''}`),
            ),
            el(
                'p',
                'hint',
                'Click an object to see its legacy fields beside its Cocos node. Alt-click reaches what lies under it.',
            ),
            el(
                'ul',
                'notes',
                this.problems.map(problemItem),
                layer.edits.map((edit) => editItem(game, layer, edit)),
            ),
        ];
    }

    /** @param {CocosNode} node */
    describe(node) {
        const { game, layer } = this;
        const object = this.objectOf(node);
        const problems = this.problems.filter((problem) => object && problem.object === object.id);
        const legacy = object
            ? fieldCard('Object', this.legacy.get(object.id) ?? [])
            : el('p', 'hint', 'No legacy object stands behind this node.');
        const parts = this.nodes.filter((part) => part.is_part && part.parent === node.id);
        const sheet =
            object && object.image !== 0
                ? el('a', { href: sheetLink(game, object.image) }, `image ${object.image}`)
                : null;
        return [
            el(
                'h2',
                {},
                object?.name ?? node.name,
                el('small', {}, object ? `object ${object.id} · ${object.kind}` : 'node'),
                sheet,
            ),
            el(
                'ul',
                'notes',
                problems.map(problemItem),
                this.editsOf(node).map((edit) => editItem(game, layer, edit)),
            ),
            el(
                'div',
                'sides',
                el('div', 'legacy', el('h3', {}, 'gameabc'), legacy),
                el(
                    'div',
                    'cocos',
                    el('h3', {}, `Cocos Creator ${game.target}`),
                    el('div', 'cards', [node, ...parts].flatMap(nodeCards)),
                ),
            ),
        ];
    }
}

/** @param {CocosNode} node */
function nodeCards(node) {
    const lead = node.is_part ? `${node.name} › ` : '';
    /** @type {Field[]} */
    const identity = [
        ['name', node.name],
        ['__id__', String(node.id)],
        ['fileId', node.file_id ?? ''],
    ];
    if (node.instance_of !== null) identity.push(['instance of', node.instance_of]);
    const components = node.components.map(({ name, fields }) => fieldCard(lead + name, telling(fields)));
    return [fieldCard(`${lead}cc.Node`, [...identity, ...node.fields]), ...components];
}

/**
 * What a component shows comes first, and what is unset is left out.
 * @param {Field[]} fields
 */
function telling(fields) {
    const set = fields.filter(
        ([name, value]) => !['null', '[]'].includes(value) && !(name === 'enabled' && value === 'true'),
    );
    /** @param {Field} field */
    const leads = ([name]) => Number(['spriteFrame', 'string', 'font', 'fontSize', 'color'].includes(name));
    return set.sort((a, b) => leads(b) - leads(a));
}

/**
 * @param {string} title
 * @param {Field[]} fields
 */
function fieldCard(title, fields) {
    const rows = fields.flatMap(([name, value]) => [el('dt', {}, name), el('dd', {}, value)]);
    return el('div', 'fields', el('h4', {}, title), el('dl', {}, rows));
}
