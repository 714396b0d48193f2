import './no-eval.js';
import './theme.css';
import './parts/parts.css';
import { render } from 'preact';
import { App } from './app.js';

render(<App />, document.body);
