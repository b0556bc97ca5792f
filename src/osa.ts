/** `bite/osa`: for a plugin's scripts, which run in JavaScript for Automation and not in Node. */
export * from '@bite/kit/osa/dispatch';
