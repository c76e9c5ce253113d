// The old functions for HTTP and WebSocket.

import { guarded } from '../model/events';
import { Game } from '../model/game';
import { random } from './helpers';
import { Loose, numberOr, Surroundings } from './surroundings';

type Reply = (id: Loose, urlOrError: string, body: string) => void;

const CACHE_BUSTER_RANGE = 777777;

function asText(data: unknown): string {
    return typeof data === 'string' ? data : JSON.stringify(data);
}

export function networkFunctions(game: Game, { lifetime }: Surroundings) {
    const { events } = game;
    const sockets = new Map<string, WebSocket>();

    /** Posts a form if there is a body other than "GET". `done` gets `undefined` after a failure. */
    function request(url: string, body: unknown, blocks: boolean, done: (reply: string | undefined) => void): void {
        const http = new XMLHttpRequest();
        const posts = Boolean(body) && body !== 'GET';
        const finish = (): void => guarded(() => done(http.status === 200 ? http.responseText : undefined));
        http.open(posts ? 'POST' : 'GET', url, !blocks);
        if (posts) http.setRequestHeader('Content-Type', 'application/x-www-form-urlencoded');
        if (blocks) {
            guarded(() => http.send(posts ? asText(body) : null));
            finish();
            return;
        }
        const settle = (): void => {
            http.onload = http.onerror = http.ontimeout = null;
            forget();
        };
        const forget = lifetime.add(() => {
            settle();
            http.abort();
        });
        http.onload =
            http.onerror =
            http.ontimeout =
                (): void => {
                    settle();
                    finish();
                };
        http.send(posts ? asText(body) : null);
    }

    function requestFor(id: unknown, url: string, body: unknown, blocks: boolean, reply: Reply | undefined): void {
        request(url, body, blocks, (text) => {
            const urlOrError = text === undefined ? 'error' : url;
            if (reply) reply(id, urlOrError, text ?? '');
            else events.call('httpmessage', id, urlOrError, text ?? '');
        });
    }

    return {
        /** Answers through `reply`, or `httpmessage`. Mode 0 blocks. A URL without "http" is under the site's root. */
        ifast_http: (id: Loose, url: string, body?: Loose, mode?: number, reply?: Reply): void => {
            let address = url.startsWith('http') ? url : `${/^\w+:\/\/[^/]*/.exec(location.href)?.[0] ?? ''}/${url}`;
            const range = numberOr(events.face.randomhttp, CACHE_BUSTER_RANGE);
            if (!body && !url.endsWith('.txt') && range !== 0) address += `&dfwhttp=${random(range)}${random(range)}`;
            requestFor(id, address, body, Number(mode) === 0, reply);
        },

        /** Blocks, and returns the reply. */
        readfile_t: (url: string, body?: Loose): string => {
            let reply = '';
            request(url, body, true, (text) => (reply = text ?? ''));
            return reply;
        },

        readfile_a: (url: string, body: Loose, reply: (body: string) => void): void => {
            request(url, body, false, (text) => reply(text ?? 'null'));
        },

        readfile_a2: (id: Loose, url: string, body?: Loose, reply?: Reply): void =>
            requestFor(id, url, body, false, reply),

        /** Opens a WebSocket, unless that id has one that is open or opening. */
        ifast_tcp_open: (id: number | string, url: string): void => {
            const key = String(id);
            if (sockets.has(key)) return;
            const socket = new WebSocket(/^wss?:\/\//.test(url) ? url : `ws://${url}`);
            sockets.set(key, socket);
            const forget = lifetime.add(() => {
                socket.onopen = socket.onmessage = socket.onerror = socket.onclose = null;
                sockets.delete(key);
                socket.close();
            });
            socket.onopen = (event): void => events.call('tcpconnected', id, event);
            socket.onmessage = (event): void => events.call('tcpmessage', id, event.data);
            socket.onerror = (): void => events.call('tcperror', id, undefined);
            socket.onclose = (): void => {
                forget();
                if (sockets.get(key) === socket) sockets.delete(key);
                events.call('tcpdisconnected', id);
            };
        },

        /** Sends anything but a string as JSON. */
        ifast_tcp_send: (id: number | string, data: unknown): void => sockets.get(String(id))?.send(asText(data)),

        ifast_tcp_close: (id: number | string): void => {
            sockets.get(String(id))?.close();
            sockets.delete(String(id));
        },
    };
}
