// Follows `watch --serve`, which holds each question until there is a newer version.
//
// A browser gives all its tabs six connections to one server. So only the tab that has the lock
// keeps a question open, and it passes the answers on.

const NAME = 'gameabc2cocos-changes';
const RETRY_MILLISECONDS = 1000;

export interface Follower {
    /** The server has this version, which may be the one that is shown. */
    onVersion(version: string): Promise<void>;
    /** It answers again, after `onLost`. */
    onBack(): Promise<void>;
    onLost(): void;
}

export async function follow(follower: Follower): Promise<never> {
    const channel = new BroadcastChannel(NAME);
    // One at a time, so that an older overview never arrives last.
    let updates = Promise.resolve();
    const update = (version: string): Promise<void> =>
        (updates = updates.then(() => follower.onVersion(version)).catch(() => follower.onLost()));
    channel.onmessage = (event: MessageEvent<string>) => void update(event.data);

    for (let wasLost = false; ; wasLost = true) {
        try {
            await update(await versionAfter(''));
            if (wasLost) await follower.onBack();
            // When the server goes, the lock passes from tab to tab, and each finds out for itself.
            await navigator.locks.request(NAME, async () => {
                for (let version = ''; ;) {
                    version = await versionAfter(version);
                    channel.postMessage(version);
                    void update(version);
                }
            });
        } catch {
            follower.onLost();
            await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
        }
    }
}

async function versionAfter(version: string): Promise<string> {
    const answer = await fetch(`changed?since=${version}`, { cache: 'no-store' });
    if (!answer.ok) throw new Error(answer.statusText);
    return answer.text();
}
