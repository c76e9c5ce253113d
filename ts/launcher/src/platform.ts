// Where each platform's binary is among the packages.

/** As Node names a system and a processor, such as `darwin-arm64`. */
export const thisPlatform = `${process.platform}-${process.arch}`;

export function packageName(platform: string): string {
    return `@gameabc2cocos/${platform}`;
}

export function binaryName(platform: string): string {
    return platform.startsWith('win32-') ? 'gameabc2cocos.exe' : 'gameabc2cocos';
}

/** Below node_modules. */
export function binaryInPackage(): string {
    return `${packageName(thisPlatform)}/bin/${binaryName(thisPlatform)}`;
}
