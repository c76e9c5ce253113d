// Mirrors ../data.rs.

type Point = [number, number];
type Field = [name: string, value: string];
type Kind = 'sprite' | 'nine-slice' | 'digits' | 'progress' | 'animation' | 'label' | 'input' | 'empty';
type Carried = 'timer' | 'anchor' | 'velocity' | 'tags' | 'data' | 'layout';

interface Overview {
    live: boolean;
    stale: number;
    problems: Problem[];
    games: Game[];
}

interface Problem {
    severity: 'error' | 'warning';
    game: number;
    code: string;
    file: string | null;
    line: number | null;
    layer: number | null;
    object: number | null;
    message: string;
}

interface Game {
    name: string;
    target: string;
    screen: Point;
    layers: Layer[];
    sheets: Sheet[];
    sounds: number;
    scene_edits: Edit[];
}

interface Layer {
    id: number;
    name: string;
    prefab: string | null;
    picture: string | null;
    details: string | null;
    fault: string | null;
    objects: LegacyObject[];
    edits: Edit[];
}

interface Edit {
    node: string;
    what: string;
    object: number | null;
}

interface LegacyObject {
    id: number;
    name: string;
    kind: Kind;
    group: number;
    text: string;
    image: number;
    cell: number | null;
    clickable: boolean;
    carried: Carried[];
}

interface Sheet {
    id: number;
    name: string;
    file: string;
    link: string | null;
    cell: Point;
    columns: number;
    count: number;
}

interface Details {
    nodes: CocosNode[];
    legacy: [object: number, fields: Field[]][];
}

interface CocosNode {
    id: number;
    parent: number | null;
    depth: number;
    name: string;
    active: boolean;
    file_id: string | null;
    instance_of: string | null;
    fields: Field[];
    components: { name: string; fields: Field[] }[];
    object: number | null;
    is_part: boolean;
    corners: Point[] | null;
}

// The page's own.

type Child = Node | string | null | false;

/** An object, with where it is. */
interface Located {
    game: Game;
    layer: Layer;
    object: LegacyObject;
}

/** What the open layer shows. It outlives a rebuild. */
interface Toggles {
    hidden: boolean;
    parked: boolean;
    outlines: boolean;
    groupsOff: Set<number>;
}
