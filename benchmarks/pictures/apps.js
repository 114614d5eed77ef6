// Draws one game on a canvas, in the manner of a site or a phone app. `apps.py` picks the look.
({ look, width, height, islands, bridges, lanes }) => {
  const canvas = document.querySelector("canvas"), pen = canvas.getContext("2d");
  const cell = look.cell, tall = cell * look.stretch, r = look.radius * cell, rim = r + 0.3 * cell;
  const wide = (width - 1) * cell + 2 * rim, high = (height - 1) * tall + 2 * rim;
  Object.assign(canvas, { width: wide * devicePixelRatio, height: high * devicePixelRatio });
  canvas.style.width = `${wide}px`;
  pen.scale(devicePixelRatio, devicePixelRatio);
  let seed = look.seed;
  const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  const at = (row, column) => [Math.round(rim + column * cell), Math.round(rim + row * tall)];
  const line = (from, to, colour, thickness) => {
    Object.assign(pen, { strokeStyle: colour, lineWidth: thickness });
    pen.beginPath(), pen.moveTo(...from), pen.lineTo(...to), pen.stroke();
  };
  const fill = (colour, trace) => {
    pen.fillStyle = colour;
    pen.beginPath(), trace(), pen.fill();
  };

  for (let row = 0; row < height; row++) for (let column = 0; column < width; column++) {
    const [x, y] = at(row, column), box = [x - cell / 2, y - tall / 2, cell, tall];
    if (look.ground == "checks" && (row + column) % 2) fill(look.faint, () => pen.rect(...box));
    if (look.ground == "tiles") fill(look.faint, () => pen.roundRect(box[0] + 1, box[1] + 1, cell - 2, tall - 2, 3));
    if (look.ground == "dots") fill(look.grid, () => pen.arc(x, y, 1 + cell / 30, 0, 7));
    if (look.ground == "boxes") pen.strokeStyle = look.grid, pen.strokeRect(...box);
    if (look.ground == "waves" && random() < 0.5) {
      const [u, v] = [x + (random() - 0.5) * cell, y + (random() - 0.5) * cell];
      Object.assign(pen, { strokeStyle: look.faint, lineWidth: 1.5 });
      pen.beginPath(), pen.arc(u, v, cell / 6, 0.5, 2.6), pen.arc(u - 0.3 * cell, v, cell / 6, 0.5, 2.6), pen.stroke();
    }
  }
  if (look.ground == "lines" || look.ground == "dotted") {
    pen.setLineDash(look.ground == "dotted" ? [2, 3] : []);
    for (let row = 0; row < height; row++) line(at(row, -look.overrun), at(row, width - 1 + look.overrun), look.grid, 1);
    for (let column = 0; column < width; column++) line(at(-look.overrun, column), at(height - 1 + look.overrun, column), look.grid, 1);
    pen.setLineDash([]);
  }
  // The lanes of the island under the finger light up.
  const chosen = islands[Math.floor(random() * islands.length)];
  for (const ends of look.selected == "lanes" ? lanes : []) {
    if (ends.some(([row, column]) => row == chosen[0] && column == chosen[1])) {
      line(at(...ends[0]), at(...ends[1]), look.accent + "38", 1.2 * r);
    }
  }

  const [thickness, apart] = [look.thickness, look.thickness + look.gap];
  for (const [a, b, count] of bridges) {
    const across = a[0] == b[0], short = look.loose ? r + 2 : 0;
    const colour = count == 2 && look.double ? look.double : look.bridge;
    pen.lineCap = look.loose ? "round" : "butt";
    for (let number = 0; number < count; number++) {
      const aside = (number - (count - 1) / 2) * apart;
      const [from, to] = [[at(...a), short], [at(...b), -short]].map(([[x, y], along]) =>
        across ? [x + along, y + aside] : [x + aside, y + along]);
      Object.assign(pen, { shadowColor: colour, shadowBlur: look.stroke == "glow" ? 8 : 0 });
      if (look.stroke == "edged") line(from, to, look.edge, thickness + 2);
      if (look.stroke == "planks") line(from, to, look.edge, thickness), pen.setLineDash([5, 1.5]);
      line(from, to, colour, thickness);
      pen.setLineDash([]), pen.shadowBlur = 0;
    }
  }

  pen.font = `${look.weight} ${look.text * r}px "${look.font}"`;
  pen.textAlign = "center";
  for (const island of islands) {
    const [row, column, clue, drawn] = island, [x, y] = at(row, column);
    const done = drawn == clue ? look.done : null;
    const trace = (size) => {
      if (look.shape == "circle") pen.arc(x, y, size, 0, 7);
      if (look.shape == "box") pen.roundRect(x - size, y - size, 2 * size, 2 * size, look.corner * size);
      const corners = { octagon: 8, blob: 14 }[look.shape] ?? 0;
      for (let k = 0; k < corners; k++) {
        const angle = (k + 0.5) * 2 * Math.PI / corners, far = size * (corners > 8 ? 0.9 + 0.18 * random() : 1.05);
        pen.lineTo(x + far * Math.cos(angle), y + far * Math.sin(angle));
      }
      pen.closePath();
    };
    let [face, ink, border] = [look.palette?.[clue] ?? look.face, look.ink, look.border];
    if (done == "fill") [face, ink] = look.finished;
    if (done == "swap") [face, ink] = [ink, face];
    if (done == "ring") border = "#2faa4a";
    if (done == "fade") [ink, border] = [ink + "60", border + "60"];
    if (island == chosen && look.selected == "halo") fill(look.accent + "90", () => trace(1.3 * r));
    if (island == chosen && look.selected == "fill") [face, ink] = [look.accent, "#000000"];
    if (look.relief == "shadow") Object.assign(pen, { shadowColor: "#0008", shadowBlur: 5, shadowOffsetY: 3 });
    fill(face, () => trace(r));
    Object.assign(pen, { shadowBlur: 0, shadowOffsetY: 0 });
    if (look.relief == "gloss") {
      const shine = pen.createRadialGradient(x - r / 3, y - r / 2, 0, x, y, r);
      shine.addColorStop(0, "#fff8"), shine.addColorStop(1, "#0003");
      fill(shine, () => trace(r));
    }
    Object.assign(pen, { strokeStyle: border, lineWidth: look.ring });
    if (look.ring) pen.stroke();
    if (look.relief == "two rings") pen.lineWidth = 1, pen.beginPath(), trace(0.8 * r), pen.stroke();
    if (look.relief == "progress") {
      Object.assign(pen, { strokeStyle: look.accent, lineWidth: r / 6 });
      pen.beginPath(), pen.arc(x, y, r, -1.57, -1.57 + 6.28 * drawn / clue), pen.stroke();
    }
    const top = pen.measureText("8").actualBoundingBoxAscent;
    pen.fillStyle = ink;
    pen.fillText(clue, x + look.off[0] * r, y + top / 2 + look.off[1] * r);
    if (done == "slash") line([x - 0.7 * r, y + 0.7 * r], [x + 0.7 * r, y - 0.7 * r], ink + "b0", 1 + r / 20);
  }
}
