package arbol;

import java.util.Random;

/** Un nodo sin estado. El hijo número i corresponde a la acción número i. */
class Nodo {
    private static final double K = 0.6;

    final Nodo padre;
    final Nodo[] hijos;
    final int indice;
    final int nivel;
    int visitas;
    double acumulado;

    Nodo(Nodo padre, int indice, int ramas) {
        this.padre = padre;
        this.indice = indice;
        hijos = new Nodo[ramas];
        nivel = padre == null ? 0 : padre.nivel + 1;
    }

    double media() {
        return acumulado / visitas;
    }

    boolean estaCompleto() {
        for (Nodo hijo : hijos) {
            if (hijo == null) {
                return false;
            }
        }
        return true;
    }

    Nodo expandir(Random azar) {
        int libre = azar.nextInt(hijos.length);
        while (hijos[libre] != null) {
            libre = (libre + 1) % hijos.length;
        }
        hijos[libre] = new Nodo(this, libre, hijos.length);
        return hijos[libre];
    }

    Nodo seleccionar(double menor, double mayor) {
        Nodo elegido = hijos[0];
        double tope = Double.NEGATIVE_INFINITY;
        for (Nodo hijo : hijos) {
            double calidad = mayor > menor ? (hijo.media() - menor) / (mayor - menor) : 0.5;
            double uct = calidad + K * Math.pow(Math.log(visitas + 1) / hijo.visitas, 0.5);
            if (uct > tope) {
                tope = uct;
                elegido = hijo;
            }
        }
        return elegido;
    }

    void propagar(double valor) {
        for (Nodo nodo = this; nodo != null; nodo = nodo.padre) {
            nodo.visitas++;
            nodo.acumulado += valor;
        }
    }

    /** El índice del hijo con más visitas. Los empates se deciden por la media. */
    int masVisitado() {
        int mejor = 0;
        double marca = Double.NEGATIVE_INFINITY;
        for (Nodo hijo : hijos) {
            if (hijo == null) {
                continue;
            }
            double puntos = hijo.visitas + hijo.media() / 10000;
            if (puntos > marca) {
                marca = puntos;
                mejor = hijo.indice;
            }
        }
        return mejor;
    }
}
