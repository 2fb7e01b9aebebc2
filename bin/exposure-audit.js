#!/usr/bin/env node
import { main } from '../scripts/runtime/child.js';
import { launch } from '../scripts/runtime/launch.js';

await main(() => launch(process.argv.slice(2)));
